// Short names for the API's types. api.d.ts is generated from openapi/openapi.json.
import type { components } from "./api.js";
import type { Client } from "./api/client.js";

export type Schemas = components["schemas"];

/** One schema describes a ruleset both ways: an upload may omit a field, but an answer never does. */
type Filled<T> = T extends object ? { [K in keyof T]-?: Filled<T[K]> } : T;

export type Rules = Filled<Schemas["Ruleset"]>;
export type AttributeRule = Rules["attributes"][number];
export type ClassRule = Rules["classes"][number];
export type MoveRule = Rules["moves"][number];
export type OptionRule = MoveRule["options"][number];
export type PickRule = MoveRule["picks"][number];

export type Campaign = Schemas["Campaign"];
export type LogEvent = Schemas["Event"];
export type Member = Schemas["Member"];
export type Move = Schemas["Move"];
export type Problem = Schemas["Problem"];
export type Session = Schemas["Session"];
export type Sheet = Schemas["Sheet"];
export type User = Schemas["User"];

/** Who is signed in, and the client that has their token. */
export type Account = { api: Client; me: User };

export type Page<Item> = { items: Item[]; next: number | string | null };
export type Receipt<Result> = Omit<Schemas["SheetReceipt"], "result"> & { result: Result };
export type Query = Record<string, string | number | boolean | string[] | null | undefined>;

/** What may stand inside an element. Strings become text, and the empty values nothing. */
export type Child = Node | string | number | false | null | undefined | Child[];

/** One tab of a campaign. `load` runs on opening it, and when the table or the address changes; `draw` is pure. */
export type View = { load?: () => Promise<void>; draw: () => Child };

/** What a view may ask of the page around it. */
export type Host = {
  redraw: () => void;
  reload: () => Promise<void>;
  /** The address as it is now. */
  readonly route: URLSearchParams;
  /** The address with these fields changed, as an href. */
  link: (fields: RouteFields) => string;
  /** Changes the address as a step that Back undoes, and reloads the view. */
  go: (fields: RouteFields) => Promise<void>;
  /** The same, but in place of the present step. */
  note: (fields: RouteFields) => Promise<void>;
};

/** An empty value takes its field out of the address. */
export type RouteFields = Record<string, string | number | false | null | undefined>;
