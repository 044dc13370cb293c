// Saying what a command came to, where the sheet that shows it may be off the screen.
/** @import { Receipt } from "../types.js" */
import { toast } from "../ui/notices.js";

const MOST_TOLD = 4;

/** @param {Receipt<unknown> | undefined} receipt Nothing, if the dialog was dismissed. */
export function tellOf(receipt) {
  const told = receipt?.events.slice(0, MOST_TOLD).map(({ text }) => text) ?? [];
  if (told.length > 0) toast(told.join(" "));
}
