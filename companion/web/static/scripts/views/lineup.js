// The form before a game: what to play, and who.

import { ask } from "../connection.js";
import { h } from "../dom.js";
import { viewOf } from "../games.js";
import { update } from "../store.js";
import { choices } from "./listening.js";
import { art, cardColour, select, tick, times } from "./parts.js";

const LONGEST_NAME = 40;
const TYPING_PAUSE_MS = 350;

let draft = null;
let warnings = [];
let checking = null;

export function startDraft(last, table) {
  draft ??= { first: 0, variants: [], players: [], ...structuredClone(last) };
  draft.table = table ?? draft.table;
  edit({
    game: (chosenGame() ?? choices.games[0]).name,
    table: (chosenTable() ?? choices.tables[0]).key,
  });
}

export function hasDraft() {
  return draft !== null;
}

export function chosenGame() {
  return choices.games.find(({ name }) => name === draft.game);
}

function chosenTable() {
  return choices.tables.find(({ key }) => key === draft.table);
}

/** The draft without its empty seats, and without other games' variants. */
export function lineup() {
  const players = draft.players.filter((player) => player?.name.trim());
  const first = Math.max(0, players.indexOf(draft.players[draft.first]));
  const variants = draft.variants.filter((name) => name in chosenGame().variants);
  return { ...draft, players, first, variants };
}

function edit(changes) {
  Object.assign(draft, changes);
  update({ complaint: null });
  clearTimeout(checking);
  checking = setTimeout(check, TYPING_PAUSE_MS);
}

async function check() {
  const isFull = lineup().players.length >= chosenGame().fewest;
  const reply = isFull ? await ask("check", { lineup: lineup() }) : { result: [] };
  warnings = reply.result ?? [reply.error];
  update();
}

export function gameFields() {
  const game = chosenGame();
  return [
    h("div.pair", { role: "radiogroup", "aria-label": "Game" }, choices.games.map(gameCard)),
    Object.entries(game.variants).map(variant),
    game.uses_phrases && phrases(),
  ];
}

function gameCard({ name, title, fewest, most }) {
  const onchange = () => edit({ game: name });
  const pictures = viewOf(name)?.emblems.slice(0, 3) ?? [];
  return h(
    "label.game-card",
    {},
    h("input", { type: "radio", name: "game", checked: name === draft.game, onchange }),
    h(
      "span.emblems",
      {},
      pictures.map((picture) => art(picture)),
    ),
    h("b", {}, title),
    h("small", {}, `${fewest} to ${most} players`),
  );
}

function variant([name, rule]) {
  const others = draft.variants.filter((each) => each !== name);
  const onchange = ({ target }) => edit({ variants: target.checked ? [...others, name] : others });
  const title = name[0].toUpperCase() + name.slice(1).replaceAll("-", " ");
  return tick({ key: name, checked: draft.variants.includes(name), onchange }, title, rule);
}

function phrases() {
  const label = ({ key, name, confusing }) => [key, confusing ? `${name} (confusing!)` : name];
  const sample = ([card, [phrase]], index) =>
    h("li", { vars: { kind: cardColour(index) } }, art(card, card), phrase);
  const editor = `/phrases?table=${encodeURIComponent(draft.table)}`;
  return [
    h(
      "div.with-button",
      {},
      select("Code phrases", choices.tables.map(label), draft.table, (table) => edit({ table })),
      h("a.button", { href: editor, target: "editor" }, "Edit or print"),
    ),
    h("ul.phrases", {}, Object.entries(chosenTable().phrases).map(sample)),
  ];
}

export function playerFields() {
  const headings = ["Name, going clockwise", "Also called", "Starts"];
  return [
    h(
      "div.players",
      {},
      headings.map((text) => h("small", { "aria-hidden": true }, text)),
      times(chosenGame().most, playerRow),
    ),
    h("p.muted", {}, viewOf(draft.game)?.whoStarts),
    h(
      "div.stack",
      { role: "status" },
      warnings.map((text) => h("p.warning", {}, text)),
    ),
  ];
}

function playerRow(seat) {
  draft.players[seat] ??= { name: "", nickname: "" };
  const player = draft.players[seat];
  const who = `Player ${seat + 1}`;
  const field = (key, label, placeholder) => {
    const oninput = ({ target }) => {
      player[key] = target.value;
      edit({});
    };
    const plain = { autocomplete: "off", spellcheck: "false", maxlength: LONGEST_NAME };
    const props = { "aria-label": label, placeholder, value: player[key], oninput, ...plain };
    return h(`input.${key}`, { ...props, onkeydown: (event) => nextOnEnter(event, seat) });
  };
  const onchange = () => edit({ first: seat });
  const starts = { "aria-label": `${who} starts`, checked: seat === draft.first, onchange };
  return [
    field("name", who, seat < chosenGame().fewest ? who : "Anyone else?"),
    field("nickname", `${who}'s spoken nicknames`, seat ? "optional" : "Dad/Daddy"),
    h("input", { type: "radio", name: "first", ...starts }),
  ];
}

/** Enter goes to the next name. In an empty box or the last one, it starts the game. */
function nextOnEnter(event, seat) {
  /** @type {NodeListOf<HTMLInputElement>} */
  const names = document.querySelectorAll("input.name");
  const next = names[seat + 1];
  if (event.key !== "Enter" || event.isComposing || !next || !event.target.value) return;
  event.preventDefault();
  next.focus();
}
