// "The table looks like this": the real cards outrank the referee's count.

import { closeDialog, openDialog, play } from "../actions.js";
import { h } from "../dom.js";
import { viewOf } from "../games.js";
import { store, update } from "../store.js";
import { button, dialog } from "./parts.js";

let form = null;
let turn = 0;
let filledAt = null;

export function openFixTable() {
  filledAt = null;
  openDialog(fixTable);
}

function fixTable() {
  const { game, version } = store.state;
  // Words that were under way as it opened can still make a move.
  if (version !== filledAt) {
    form = viewOf(game.game).tableForm(game);
    turn = game.turn ?? 0;
    filledAt = version;
  }
  const apply = () => playAndClose(form.move(turn));
  return dialog(
    "fix-table",
    "The table looks like this",
    h("p.muted", {}, "Make this match what really lies there. The turn starts afresh."),
    h("ul.stack", {}, game.players.map(row)),
    h("div.row", {}, form.shared(), button(".primary", { onclick: apply }, "That's how it is")),
  );
}
fixTable.edits = true;

function row({ name }, seat) {
  const onchange = () => {
    turn = seat;
    update();
  };
  const radio = { type: "radio", name: "turn", checked: seat === turn, onchange };
  const leave = () => playAndClose({ move: "leave", seat });
  return h(
    "li.row",
    {},
    h("h3", {}, name),
    form.seat(seat),
    h("label.tick", {}, h("input", { ...radio, "aria-label": `${name}'s turn` }), "Turn"),
    button("", { "aria-label": `${name} goes home`, onclick: leave }, "Goes home"),
  );
}

async function playAndClose(move) {
  if (!(await play(move)).error) closeDialog();
}
