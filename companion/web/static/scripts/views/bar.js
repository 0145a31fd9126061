// The strip of tools above the table.

import { command, configure } from "../actions.js";
import { h } from "../dom.js";
import { talk } from "../keys.js";
import { store } from "../store.js";
import { openFixTable } from "./fix-table.js";
import { openHistory } from "./history.js";
import { openMenu } from "./menu.js";
import { button, holding, icon } from "./parts.js";
import { openPhones } from "./phones.js";
import { status } from "./status.js";

export function bar(game, view) {
  const { settings, phones } = store.state;
  const [symbol, order] = game.paused ? ["play", "Resume"] : ["pause", "Pause"];
  const forEveryone = [
    tool("undo", "Undo", "U", game.can_undo && (() => command("undo"))),
    tool("redo", "Redo", "R", game.can_redo && (() => command("redo"))),
    tool(symbol, order, "P", () => command(order.toLowerCase())),
  ];
  const toggleMute = () => configure({ muted: !settings.muted });
  const forLaptop = [
    tool(settings.muted ? "muted" : "speaker", settings.muted ? "Unmute" : "Mute", "M", toggleMute),
    tool("history", "History", "H", () => openHistory()),
    view.tableForm && !game.dealt && tool("pencil", "Fix table", "T", openFixTable),
    (phones.let_in || game.dealt) && tool("phone", "Phones", null, openPhones),
    tool("menu", "Menu", "O", openMenu),
  ];
  return h(
    "header.bar",
    {},
    status(),
    settings.push_to_talk && talkButton(),
    title(game),
    h("nav", { "aria-label": "Tools" }, forEveryone, !store.role.phone && forLaptop),
  );
}

function title(game) {
  return h("h1", {}, h("span.visually-hidden", {}, `${game.title}, `), `Turn ${turnShown(game)}`);
}

function turnShown(game) {
  return game.over ? (game.history.at(-1)?.turn ?? 1) : game.turn_number;
}

function tool(symbol, name, shortcut, onclick) {
  const repeats = symbol === "undo" || symbol === "redo";
  return button(
    ".tool",
    { shortcut, onclick, title: name, "data-repeats": repeats },
    icon(symbol),
    h("span", {}, name),
  );
}

function talkButton() {
  const props = { ...holding(talk), "aria-keyshortcuts": "Space" };
  return h("button.talk.held.primary", props, "Talk", h("kbd", { "aria-hidden": true }, "Space"));
}
