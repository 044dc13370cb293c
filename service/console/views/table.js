// Who is at the table.
/** @import { Table } from "../state/table.js" */
/** @import { View } from "../types.js" */
import { invite } from "../forms/people.js";
import { button, panel } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { dotted, ROLES } from "../ui/words.js";

/**
 * @param {Table} table
 * @returns {View}
 */
export const tableView = (table) => ({
  draw: () =>
    panel("People",
      h("ul", table.now.members.map(({ user, role }) => h("li", { key: user.id }, dotted(user.name, ROLES[role])))),
      table.isGm && button("Invite", () => invite(table)),
    ),
});
