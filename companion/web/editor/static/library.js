// The library of tables as the server last listed it, and its row of buttons.

import { ask, byId, element } from "./parts.js";

export let library = { games: {}, tables: [] };

let latestRequest = 0;

/** Resolves to whether anything has changed. */
export async function loadLibrary() {
  const request = ++latestRequest;
  const listed = await ask("GET", "tables");
  if (request !== latestRequest || JSON.stringify(listed) === JSON.stringify(library)) return false;
  library = listed;
  return true;
}

export const tableInPlay = () => library.tables.find((table) => table.in_play);

export const savedTable = (key) =>
  library.tables.find((table) => table.key === key && !table.unsaved);

/** Today's version of a table. In mid-game that is the one in play, unless it was passed over. */
export function latestVersion(table) {
  const inPlay = tableInPlay();
  const isOneInPlay = inPlay?.key === table.key && (table.key !== null || table.in_play);
  return isOneInPlay && !table.superseded ? inPlay : savedTable(table.key);
}

export function showLibrary(opened, onPick) {
  const hadFocus = byId("tables").contains(document.activeElement);
  const current = latestVersion(opened);
  const items = library.tables.map((table) => {
    const properties = { type: "button", onclick: onPick(table), ariaCurrent: table === current };
    const button = element("button", properties, element("span", {}, table.name));
    const tag = tagFor(table);
    if (tag) button.append(element("small", {}, tag));
    return element("li", {}, button);
  });
  byId("tables").replaceChildren(...items);
  if (hadFocus) byId("tables").querySelector("[aria-current=true]")?.focus();
}

function tagFor(table) {
  if (table.in_play) return table.unsaved ? "in play, not saved" : "in play";
  if (!table.playable) return "has errors";
  if (table.confusing) return "confusing";
  return table.shipped ? "" : "yours";
}
