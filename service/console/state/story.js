// What the Story tab needs beside the table: the notes, and when and where each was written.
/** @import { Note } from "../story/things.js" */
/** @import { LogEvent, Schemas, Session } from "../types.js" */
/** @import { Table } from "./table.js" */
import { dotted } from "../ui/words.js";

export class Story {
  /** Newest first. @type {Note[]} */
  notes = [];
  /** @type {Session[]} */
  sessions = [];
  /** @type {Schemas["Scene"][]} */
  #scenes = [];
  /** Where each note first came to the reader's eyes. @type {Map<string | null, Pick<LogEvent, "session" | "scene_id">>} */
  #origins = new Map();
  #seq = 0;
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** Moving about the tab reads nothing again, and only new events are read after a change. */
  async catchUp() {
    const { api, path, now: { seq: at } } = this.#table;
    if (at === this.#seq) return;
    /** @type {[Schemas["Note"][], Session[], Schemas["Scene"][], LogEvent[]]} */
    const [notes, sessions, scenes, events] = await Promise.all([
      api.all(`${path}/notes`, { at, order: "desc" }),
      api.all(`${path}/sessions`, { at }),
      api.all(`${path}/scenes`, { at }),
      api.all(`${path}/events`, { at, after: this.#seq || null, type: ["AddedNote", "RevealedNote"] }),
    ]);
    for (const { subject_id, session, scene_id } of events) {
      if (!this.#origins.has(subject_id)) this.#origins.set(subject_id, { session, scene_id });
    }
    this.notes = notes.map((each) => ({ ...each, kind: "note" }));
    [this.sessions, this.#scenes, this.#seq] = [sessions, scenes, at];
  }

  /** The one that it names, or else the one in which it was written. @param {Note} note */
  sessionOf({ id, session }) {
    return session ?? this.#origins.get(id)?.session ?? null;
  }

  /** @param {Note} note */
  bylineOf(note) {
    const sceneId = note.scene ?? (note.session === null && this.#origins.get(note.id)?.scene_id);
    const session = this.sessionOf(note);
    return dotted(session !== null && `Session ${session}`, this.#scenes.find(({ id }) => id === sceneId)?.place, note.author.name);
  }

  /** @param {number} seq */
  sessionAt(seq) {
    return this.sessions.findLast(({ start_seq }) => start_seq <= seq);
  }
}
