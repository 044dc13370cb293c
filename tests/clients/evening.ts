// Compiled and then run against a server: a table moves in, plays through a bot, and mends a slip.
import type { components, paths } from "./scribe";

type Schemas = components["schemas"];
type Json<T> = T extends { content: { "application/json": infer Body } } ? Body : never;
type Sent<Op> = Op extends { requestBody?: infer Body } ? Json<NonNullable<Body>> : never;
type Answer<Op> = Op extends { responses: infer All } ? Json<All[keyof All & (200 | 201)]> : never;
type Where<Op> = Op extends { parameters: infer All } ? Omit<All, "cookie"> : never;

// Node.js has these. The manual's `tsc` is given only the language's own library.
declare const process: { env: Record<string, string> };
declare const console: { log(line: string): void };
declare const fetch: (url: string, options: object) => Promise<{ ok: boolean; json(): Promise<any> }>;

/** Only a path, method, parameters and body that the document has will compile. */
const client =
  (token: string) =>
  async <Path extends keyof paths, Method extends keyof paths[Path] & string>(
    method: Method,
    template: Path,
    where: Where<paths[Path][Method]>,
    body?: Sent<paths[Path][Method]>,
  ): Promise<Answer<paths[Path][Method]>> => {
    const { path = {}, query = {}, header = {} } = where as Record<string, Record<string, string>>;
    const url = template.replace(/{(\w+)}/g, (_, name) => encodeURIComponent(path[name]));
    const pairs = Object.entries(query).map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
    const response = await fetch(`${process.env.SCRIBE}${url}?${pairs.join("&")}`, {
      method: method.toUpperCase(),
      headers: { ...(token && { Authorization: `Bearer ${token}` }), "Content-Type": "application/json", ...header },
      body: JSON.stringify(body),
    });
    const answer = await response.json();
    if (!response.ok) throw answer;
    return answer;
  };

async function evening() {
  const gm = client(process.env.TOKEN);
  const C = "/v1/campaigns/{campaign}";
  const founded = await gm("post", "/v1/campaigns", {}, { name: "Puddlewick", ruleset: "blorbs" });
  const path = { campaign: founded.result.id };
  const pip = { ...path, character: "pip" };

  const stats = { grace: 2, heart: 1, might: 0, spark: 0, unity: -1 };
  const paper = { name: "Pip", class: "tamer", level: 4, stats };
  const imported = await gm("post", `${C}/characters/import`, { path }, paper);
  const read = await gm("get", `${C}/characters/{character}`, { path: pip });
  const copy = await gm("post", `${C}/characters/import`, { path }, { ...read, name: "Bram" });
  console.log(`levels ${imported.result.level} and ${copy.result.level}`);
  //> levels 4 and 4

  const { code } = await gm("post", `${C}/invites`, { path }, { role: "viewer", delegate: true });
  const bot = client((await client("")("post", "/v1/invites/accept", {}, { code, name: "Bot" })).token!);
  const ann: Schemas["AddMember"] = { name: "Ann", role: "player", external_id: "chat:ann", characters: ["Pip"] };
  await gm("post", `${C}/members`, { path }, ann);
  await gm("post", `${C}/sessions`, { path }, { number: 12, title: "The weir" });
  const header = { "Scribe-As": "chat:ann" };
  const move = { path: { ...path, character: "me", move: "take cover" }, header };
  const [rolled] = (await bot("post", `${C}/characters/{character}/moves/{move}`, move, { dice: [5, 5] })).events;
  console.log(`${rolled.actor.name} by way of ${rolled.via?.name}`);
  //> Ann by way of Bot

  const slot = { path: { ...pip, namespace: "maps" } };
  await bot("put", `${C}/characters/{character}/metadata/{namespace}`, { ...slot, header }, { x: 3 });
  console.log(JSON.stringify(await gm("get", `${C}/characters/{character}/metadata/{namespace}`, slot)));
  //> {"x":3}

  const thread = await gm("post", `${C}/threads`, { path }, { title: "Who dams the river?", about: ["Pip"] });
  const [hit] = (await gm("get", `${C}/search`, { path, query: { q: "RIVER" } })).items;
  console.log(`${hit.kind} ${hit.id === thread.result.id && thread.result.about[0] === read.id}`);
  //> thread true

  const award = (who: string) => ({ path: `characters/${who}/xp`, body: { amount: 2 } });
  const batch = await gm("post", `${C}/batches`, { path }, { steps: [award("Pip"), award("Pip")] });
  const mine = { path, query: { actor: "me", order: "desc" as const, limit: 1 } };
  const [last] = (await gm("get", `${C}/commands`, mine)).items;
  const slip = { path: { ...path, command: last.command_id } };
  const mended = await gm("post", `${C}/commands/{command}/retraction`, slip, { instead: [award("Bram")] });
  console.log([...batch.sheets, ...mended.sheets].map((each) => `${each.name} ${each.xp}`).join(", "));
  //> Pip 4, Pip 0, Bram 2

  const short = { path: { ...path, session: "current" as const }, query: { length: "short" as const } };
  const recap = await gm("get", `${C}/sessions/{session}/recap`, short);
  console.log("title" in recap ? recap.title : "");
  //> Session 12: The weir

  await gm("get", `${C}/characters/{character}`, { path: { ...path, character: "Pipp" } }).catch(
    (problem: Schemas["Problem"]) => console.log(`${problem.code}: ${problem.candidates[0].name}`),
  );
  //> not-found: Pip
}

// Never called: each line is a claim about the generated types.
export function mistakes(gm: ReturnType<typeof client>, campaign: string) {
  // @ts-expect-error A session has no name but `current`.
  gm("get", "/v1/campaigns/{campaign}/sessions/{session}", { path: { campaign, session: "last" } });
  // @ts-expect-error A batch needs steps.
  gm("post", "/v1/campaigns/{campaign}/batches", { path: { campaign } }, {});
}

evening();
