// The history: hear a move again, see how sure the referee was, correct it or go back to it.

import { change, openDialog } from "../actions.js";
import { ask } from "../connection.js";
import { h } from "../dom.js";
import { store, update } from "../store.js";
import { badge, button, dialog, icon } from "./parts.js";

const SOURCES = {
  spoken: "Heard.",
  typed: "Typed.",
  clicked: "Entered or put right by a player.",
  inferred: "Not heard, but worked out from later play.",
  gap: "Not heard.",
};
const FAINTEST_SHOWN = 0.005;
const MOST_READINGS = 5;

let chosen = null;
let details = null;
let outcome = "";

export function openHistory(index = store.state.game.history.length - 1, { replay = false } = {}) {
  outcome = "";
  openDialog(history);
  choose(index, replay);
}

async function choose(index, replay = false) {
  chosen = index;
  details = null;
  update();
  if (index < 0) return;
  // By the time this is answered, the referee has stopped listening.
  await null;
  const { result } = await ask("inspect", { index });
  if (index !== chosen) return;
  details = result && { ...result, replay };
  update();
}

function history() {
  const lines = store.state.game.history;
  const turns = [...new Set(lines.map((line) => line.turn))];
  const turn = (number) => {
    const items = lines.filter((line) => line.turn === number).map(item);
    return [h("h3", {}, `Turn ${number}`), h("ol", {}, items)];
  };
  return dialog(
    "history",
    "The story so far",
    h("div.lines", {}, lines.length ? turns.map(turn) : h("p", {}, "Nothing has happened yet.")),
    h(
      "div.closer-look",
      {},
      h("p.warning", { role: "status", hidden: !outcome }, outcome),
      lines[chosen] && details && closerLook(lines[chosen]),
    ),
  );
}
history.edits = "History";

function item(line) {
  const isChosen = line.index === chosen;
  const props = {
    "aria-current": isChosen,
    onclick: () => {
      outcome = "";
      choose(line.index);
    },
    mounted: (element) => isChosen && requestAnimationFrame(() => element.scrollIntoView()),
  };
  const marks = [line.unsure && badge("unsure", "Unsure"), line.waiting && badge("out", "Waiting")];
  const text = h("span", {}, line.text);
  return h("li", {}, button(".line", props, text, marks, line.replayable && icon("speaker")));
}

function closerLook(line) {
  const instead = ({ text, move }) => {
    const onclick = () => edit("correct", { index: line.index, move }, line.index);
    return button(".line", { onclick }, text);
  };
  const rewind = () => edit("rewind", { keep: line.index }, line.index - 1);
  const sealed = "Its words stay sealed until they can spoil nothing.";
  return h(
    "div.stack",
    { key: line.index },
    h("h3", {}, line.text),
    h("p.muted", {}, details.sealed ? sealed : SOURCES[line.source]),
    line.replayable && player(line),
    readings(details.readings),
    button("", { onclick: rewind }, icon("undo"), "Rewind to just before this"),
    details.alternatives.length > 0 && h("h3", {}, "Or it was really…"),
    h("div.alternatives", {}, details.alternatives.map(instead)),
  );
}

function player(line) {
  const src = `/clips/${line.utterance}.wav?version=${store.state.version}`;
  return h("audio", { src, controls: true, autoplay: details.replay, "aria-label": "The clip" });
}

function readings(all) {
  const likeliest = all.toSorted((one, other) => other.probability - one.probability);
  const shown = likeliest.filter((each) => each.probability >= FAINTEST_SHOWN);
  const row = ({ text, probability }) =>
    h(
      "li",
      { vars: { share: probability } },
      h("b", {}, `${Math.round(probability * 100)}%`),
      h("span", {}, text),
    );
  const props = { "aria-label": "How likely each reading was" };
  return shown.length > 0 && h("ul.readings", props, shown.slice(0, MOST_READINGS).map(row));
}

async function edit(type, content, thenChoose) {
  const reply = await change(type, content);
  if (reply.error) return;
  outcome = `Done. ${reply.result}`;
  await choose(thenChoose);
  // The button that was pressed has gone, and the focus must not go with it.
  /** @type {HTMLElement} */
  const current = document.querySelector(".history [aria-current=true]");
  current?.focus();
}
