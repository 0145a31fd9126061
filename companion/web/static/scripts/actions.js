// What buttons do.

import { ask } from "./connection.js";
import { store, update } from "./store.js";

/** Ask, and show the reason if the answer is no. */
export async function attempt(type, content, insist = null) {
  const reply = await ask(type, content);
  const isRefused = reply.error && !reply.stale;
  if (isRefused) update({ complaint: { text: reply.error, insist } });
  else if (store.complaint) update({ complaint: null });
  return reply;
}

/** Change the game as this page shows it. If it has moved on, the click counts for nothing. */
export function change(type, content, insist) {
  if (store.pick) update({ pick: null });
  return attempt(type, { version: store.state.version, ...content }, insist);
}

/** `button` names what was pressed. `insist` is the move that overrules a refusal. */
export function play(move, { button = JSON.stringify(move), insist = undefined } = {}) {
  return change("play", { move, button }, insist);
}

export function command(order) {
  return change("command", { order, button: order });
}

export function configure(changes) {
  // Shown at once, so that a ticked box does not flicker until the server agrees.
  Object.assign(store.state.settings, changes);
  update();
  return attempt("configure", changes);
}

export function openDialog(dialog) {
  update({ dialog, complaint: null });
}

export function closeDialog() {
  update({ dialog: null, complaint: null });
}
