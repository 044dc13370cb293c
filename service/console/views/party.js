// The table as it is now: the sheets, what waits for an answer, and what just happened.
/** @import { Table } from "../state/table.js" */
/** @import { Schemas, Sheet, View } from "../types.js" */
import { mendings } from "../forms/amendments.js";
import { answerChoice } from "../forms/choices.js";
import { createCharacter } from "../forms/creation.js";
import { rollDice } from "../forms/dice.js";
import { harmSeveral } from "../forms/health.js";
import { importCharacter } from "../forms/importing.js";
import { makeMove, pickMove } from "../forms/moves.js";
import { writeNote } from "../forms/notes.js";
import { invite } from "../forms/people.js";
import { mayTakeBack, takeBack } from "../forms/revising.js";
import { absentees, arriveLate, editScene, editSession, endSession, joinScene, startScene, startSession } from "../forms/sessions.js";
import { sheetActions } from "../sheet/actions.js";
import { attributeList } from "../sheet/attributes.js";
import { sheetCard } from "../sheet/card.js";
import { commandsIn } from "../state/commands.js";
import { UsualMoves } from "../state/usual.js";
import { actions, button, hint, panel } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { menu } from "../ui/menu.js";
import { capitalised, counted, dotted, nameIn, sessionName } from "../ui/words.js";
import { logEntry } from "./entry.js";
import { worldPanel } from "./world.js";

const LATEST_SHOWN = 6;

/** @param {Table} table */
const ownSheets = (table) => table.now.sheets.filter(({ id, status }) => table.mayPlay && status !== "retired" && table.playerOf(id)?.id === table.me.id);

/**
 * @param {Table} table
 * @returns {View}
 */
export function partyView(table) {
  /** By character. @type {Map<string, UsualMoves>} */
  const usual = new Map();
  return {
    async load() {
      if (table.isGm) return;
      for (const { id } of ownSheets(table)) if (!usual.has(id)) usual.set(id, await UsualMoves.read(table, id));
    },
    draw() {
      const { sheets } = table.now;
      const own = table.isGm ? [] : ownSheets(table);
      const shared = attributeList(table);
      // A player's own come first, which matters most on a phone.
      const ordered = [...new Set([...own, ...sheets])];
      return [
        sessionHead(table),
        h("div.columns",
          h("div.stack",
            own.map((sheet) => usualPanel(table, sheet, usual.get(sheet.id))),
            sheets.length > 0
              ? h("div.sheets", ordered.map((sheet) => sheetCard(table, sheet, { footer: sheetActions(table, sheet) })))
              : h("p.empty", "Nobody is in this story yet.", table.mayPlay && " Make a character to begin."),
            shared && panel("The campaign", shared),
            worldPanel(table),
          ),
          h("div.stack.aside", waitingPanel(table), latestPanel(table)),
        ),
      ];
    },
  };
}

/** @param {Table} table */
function sessionHead(table) {
  const { campaign: { session, sessions, scenes }, members, rules } = table.now;
  const { isGm, mayPlay } = table;
  const places = scenes.map(({ place, town }) => (town ? `${place} (town)` : place));
  const away = absentees(table).map(({ name }) => name);
  const sessionButton = { key: "session", class: !session && "primary" };
  const mayWantCharacter = isGm || ownSheets(table).length === 0;
  const isAlone = members.length === 1;
  return h("div.page-head",
    h("div",
      h("h2", session ? sessionName(session) : sessions > 0 ? "Between sessions" : "Before the first session"),
      hint(dotted(!session && sessions > 0 && `${counted(sessions, "session")} played`, ...places, away.length > 0 && `Away: ${away.join(", ")}`)),
    ),
    mayPlay && actions(
      isGm && isAlone && button("Invite", () => invite(table)),
      mayWantCharacter && button("New character", () => createCharacter(table)),
      isGm && [
        session
          ? button("End session", () => endSession(table, session), sessionButton)
          : button("Start session", () => startSession(table), sessionButton),
        button("New scene", () => startScene(table)),
      ],
      button("Write a note", () => writeNote(table)),
      button("Roll dice", () => rollDice(table)),
      menu("More for the table", [
        isGm && { label: `${capitalised(rules.terms.harm)} to several`, run: () => harmSeveral(table) },
        isGm && away.length > 0 && { label: "Someone arrives", run: () => arriveLate(table) },
        isGm && sessions > 0 && { label: `Edit session ${sessions}`, run: () => editSession(table, sessions) },
        isGm && scenes.length > 0 && { label: "Join a scene", run: () => joinScene(table) },
        ...scenes.map(({ id, place }) => isGm && { label: `Edit the scene at ${place}`, run: () => editScene(table, id) }),
        !mayWantCharacter && { label: "New character", run: () => createCharacter(table) },
        isGm && { label: "Import a character", run: () => importCharacter(table) },
        isGm && !isAlone && { label: "Invite", run: () => invite(table) },
      ]),
    ),
  );
}

/**
 * @param {Table} table
 * @param {Sheet} sheet
 * @param {UsualMoves} [usual]
 */
function usualPanel(table, sheet, usual) {
  const { moves } = table.now.rules;
  const off = sheet.status === "dead";
  return h("section.usual", { key: sheet.id, "aria-label": `${sheet.name}'s moves`, tabindex: -1 },
    h("div.page-head", h("h2.label", `${sheet.name}'s moves`), button("All moves", () => pickMove(table, sheet), { class: "quiet", off })),
    h("div.usual-moves", usual?.of(table, sheet).map((id) => button(nameIn(moves, id), () => makeMove(table, sheet, id), { key: id, off }))),
  );
}

/** @param {Table} table */
function latestPanel(table) {
  const commands = commandsIn(table.now.recent.filter(({ undone }) => !undone)).slice(0, LATEST_SHOWN);
  const entries = commands.map((command) => {
    const { text, command_id } = command.lead;
    const footer = menu(`Mend: ${text}`, [
      ...mendings(table, command),
      mayTakeBack(table, command) && { label: "Take back…", run: () => takeBack(table, command_id), grave: true },
    ]);
    return logEntry(table, command, { brief: true, footer });
  });
  return panel("Latest", h("ol.entries.latest", entries));
}

/** @param {Table} table */
function waitingPanel(table) {
  const { pending } = table.now;
  // A GM may answer for anyone, but is waited for only where there is no player.
  const isAwaited = pending.some(({ answered_by }) => {
    const player = answered_by && table.playerOf(answered_by);
    return player ? player.id === table.me.id : table.isGm;
  });
  return pending.length > 0 && panel("Waiting for an answer", h("ul.waiting", { class: isAwaited && "awaited" }, pending.map((each) => waiting(table, each))));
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
