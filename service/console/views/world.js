// The NPCs, clocks and open threads, beside the party.
/** @import { Table } from "../state/table.js" */
/** @import { Child } from "../types.js" */
import { addClock } from "../forms/clocks.js";
import { addNpc } from "../forms/npcs.js";
import { addThread } from "../forms/threads.js";
import { cards, clockCard, npcCard, section, threadCard } from "../story/cards.js";
import { clocksOf, inPlay, isGoing, npcsOf, storyLink, threadsOf } from "../story/things.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { counted } from "../ui/words.js";

/**
 * What is in play just now. The Story tab has the rest.
 * @param {Table} table
 */
export function worldPanel(table) {
  const { now, isGm } = table;
  const threads = inPlay(now, threadsOf(now).filter(isGoing));
  const npcs = inPlay(now, npcsOf(now));
  const clocks = inPlay(now, clocksOf(now));
  /** @type {(show: string, noun: string, shown: unknown[], all: unknown[]) => Child} */
  const rest = (show, noun, shown, all) =>
    all.length > shown.length && h("a", { href: storyLink(table, { show }) }, `All ${counted(all.length, noun)}`);
  return [
    (isGm || npcs.length + clocks.length > 0) &&
      section("NPCs and clocks",
        isGm && [button("New NPC", () => addNpc(table)), button("New clock", () => addClock(table))],
        cards([...clocks.map((each) => clockCard(table, each)), ...npcs.map((each) => npcCard(table, each))], "None is in play."),
        h("p.chips", rest("npcs", "NPC", npcs, now.npcs), rest("clocks", "clock", clocks, now.clocks)),
      ),
    (isGm || threads.length > 0) &&
      section("Open threads",
        isGm && button("New thread", () => addThread(table)),
        cards(threads.map((each) => threadCard(table, each)), "What does the party want? Recaps lead with it."),
        rest("threads", "thread", threads, now.threads),
      ),
  ];
}
