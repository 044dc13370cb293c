// Compiled, never run: each line is a claim about the generated types.
import type { components, operations } from "./scribe";

type Schemas = components["schemas"];

export function numberIn(event: Schemas["Event"]): number {
  // @ts-expect-error Until `type` is known, `data` may be any event's.
  event.data.roll.total;

  if (event.type === "RolledMove") {
    // @ts-expect-error That is a field of another event.
    event.data.amount;
    return event.data.roll.total;
  }
  if (event.type === "MarkedXP") {
    // @ts-expect-error The amount is a number, and not `any`.
    const text: string = event.data.amount;
    return event.data.amount;
  }
  // @ts-expect-error A misspelt type is caught.
  if (event.type === "RoledMove") return 0;

  return event.seq;
}

type MoveReceipt = operations["make_move"]["responses"][201]["content"]["application/json"];

export function totals(receipt: MoveReceipt): (number | undefined)[] {
  return [receipt.result.roll?.total, receipt.sheets[0].xp, ...receipt.events.map(numberIn)];
}

export const plainMove: Schemas["MakeMove"] = {};

// @ts-expect-error A campaign needs a ruleset.
export const noRules: Schemas["CreateCampaign"] = { name: "Puddlewick" };

export const fromPaper: Schemas["ImportCharacter"] = { name: "Pip", gear: ["shield"], health: 3 };

export function asRead(sheet: Schemas["Sheet"]): Schemas["ImportCharacter"] {
  return sheet;
}

export const forAnn: operations["make_move"]["parameters"]["header"] = { "Scribe-As": "chat:1" };

export function whoSent(event: Schemas["Event"], frame: Schemas["MemberList"]): boolean {
  return frame.members.some((member) => member.delegate && member.user.id === event.via?.id);
}
