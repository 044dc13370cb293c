// The table as it is now: the sheets, what waits for an answer, and what just happened.
/** @import { Table } from "../state/table.js" */
/** @import { Schemas, View } from "../types.js" */
import { answerChoice } from "../forms/choices.js";
import { createCharacter } from "../forms/creation.js";
import { invite } from "../forms/people.js";
import { endSession, startScene, startSession } from "../forms/sessions.js";
import { writeNote } from "../forms/world.js";
import { sheetActions } from "../sheet/actions.js";
import { sheetCard } from "../sheet/card.js";
import { commandsIn } from "../state/commands.js";
import { actions, button, hint, panel } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { counted, dotted, nameIn, sessionName } from "../ui/words.js";
import { logEntry } from "./entry.js";
import { campaignPanel, worldPanel } from "./world.js";

const LATEST_SHOWN = 6;

/**
 * @param {Table} table
 * @returns {View}
 */
export const partyView = (table) => ({
  draw() {
    const { sheets, pending, recent } = table.now;
    // A player's own come first, which matters most on a phone.
    const ordered = sheets.toSorted((a, b) => Number(table.mayActFor(b.id)) - Number(table.mayActFor(a.id)));
    const latest = commandsIn(recent.filter(({ undone }) => !undone)).slice(0, LATEST_SHOWN);
    return [
      sessionHead(table),
      h("div.columns",
        h("div.stack",
          pending.length > 0 && panel("Waiting for an answer", h("ul.waiting", pending.map((each) => waiting(table, each)))),
          sheets.length > 0
            ? h("div.sheets", ordered.map((sheet) => sheetCard(table, sheet, { footer: sheetActions(table, sheet) })))
            : h("p.empty", "Nobody is in this story yet.", table.mayPlay && " Make a character to begin."),
          campaignPanel(table),
          worldPanel(table),
        ),
        panel("Latest", h("ol.entries", latest.map((command) => logEntry(table, command, { brief: true })))),
      ),
    ];
  },
});

/** @param {Table} table */
function sessionHead(table) {
  const { session, sessions, scenes } = table.now.campaign;
  const places = scenes.map(({ place, town }) => (town ? `${place} (town)` : place));
  const sessionButton = { key: "session", class: !session && "primary" };
  return h("div.page-head",
    h("div",
      h("h2", session ? sessionName(session) : sessions > 0 ? "Between sessions" : "Before the first session"),
      hint(dotted(!session && sessions > 0 && `${counted(sessions, "session")} played`, ...places)),
    ),
    actions(
      table.isGm && [
        session
          ? button("End session", () => endSession(table, session), sessionButton)
          : button("Start session", () => startSession(table), sessionButton),
        button("New scene", () => startScene(table)),
      ],
      table.mayPlay && [button("Write a note", () => writeNote(table)), button("New character", () => createCharacter(table))],
      table.isGm && button("Invite", () => invite(table)),
    ),
  );
}

/**
 * @param {Table} table
 * @param {Schemas["Waiting"]} item
 */
function waiting(table, item) {
  const who = table.nameOf(item.character_id);
  const asked = item.answered_by ? table.nameOf(item.answered_by) : "The GM";
  const mine = table.mayActFor(item.answered_by);
  if (item.kind === "choice") {
    const whose = item.answered_by === item.character_id ? "" : `${who}'s `;
    return h("li", { key: item.id },
      h("p", `${asked} has a choice to make for ${whose}${nameIn(table.now.rules.moves, item.move)}.`),
      mine && button("Choose", () => answerChoice(table, item), { class: "primary" }),
    );
  }
  /** @param {boolean} agree */
  const answer = (agree) => () => table.command(item.href, { agree });
  return h("li", { key: item.id },
    h("p", `${who} asks ${asked} whether this bond is resolved: `, h("q", item.bond.text),
      item.new_bond && [" In its place: ", h("q", item.new_bond.text)],
    ),
    mine && actions(button("Agree", answer(true), { class: "primary" }), button("Decline", answer(false))),
  );
}
