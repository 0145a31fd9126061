// Who sits where: the fields that the lobby and the dialog between games share.

import { h } from "../dom.js";
import { button, icon, times } from "./parts.js";

const LONGEST_NAME = 40;

/** The draft's players without its empty seats. In a dealt game the cards choose who starts. */
export function seating({ players: rows, first, dealt }) {
  const players = rows.filter((player) => player?.name.trim() && (dealt || !player.bot));
  return { players, first: dealt ? null : Math.max(0, players.indexOf(rows[first])) };
}

/** `game` is one of the choices. `changed` is called after each edit of the draft. */
export function playerFields(draft, game, changed) {
  const headings = ["Name, going clockwise", "Also called", draft.dealt ? "" : "Starts", ""];
  return [
    h(
      "div.players",
      {},
      headings.map((text) => h("small", { "aria-hidden": true }, text)),
      times(game.most, (seat) => row(draft, seat, game, changed)),
    ),
    game.dealer && botButton(draft, game, changed),
  ];
}

function row(draft, seat, game, changed) {
  draft.players[seat] ??= { name: "", nickname: "" };
  const player = draft.players[seat];
  const who = `Player ${seat + 1}`;
  const editing = (key) => (event) => {
    player[key] = event.target.value;
    if (!player.name) player.bot = null;
    changed();
  };
  const field = (key, label, placeholder) => {
    const plain = { autocomplete: "off", spellcheck: "false", maxlength: LONGEST_NAME };
    const props = { "aria-label": label, placeholder, value: player[key], oninput: editing(key) };
    return h(`input.${key}`, { ...props, ...plain, onkeydown: nextOnEnter });
  };
  const level = () =>
    h(
      "select",
      { "aria-label": `${who}'s level`, value: player.bot, onchange: editing("bot") },
      Object.entries(game.dealer.levels).map(([value, title]) =>
        h("option", { value, title }, `${value} bot`),
      ),
    );
  const onchange = () => {
    draft.first = seat;
    changed();
  };
  const starts = { "aria-label": `${who} starts`, checked: seat === draft.first, onchange };
  return [
    field("name", who, seat < game.fewest ? who : "Anyone else?"),
    player.bot && game.dealer
      ? level()
      : field("nickname", `${who}'s spoken nicknames`, seat ? "optional" : "e.g. Dad/Daddy"),
    draft.dealt ? h("span", {}) : h("input", { type: "radio", name: "first", ...starts }),
    h("span.seat-tools", {}, player.name && tools(draft, seat, changed)),
  ];
}

function tools(draft, seat, changed) {
  const { players } = draft;
  const tool = (symbol, label, rearrange) => {
    const onclick = () => {
      const starter = players[draft.first];
      rearrange();
      draft.first = Math.max(0, players.indexOf(starter));
      changed();
    };
    return button(".plain", { "aria-label": label, title: label, onclick }, icon(symbol));
  };
  const { name } = players[seat];
  const moveUp = () => players.splice(seat - 1, 0, ...players.splice(seat, 1));
  return [
    seat > 0 && tool("up", `Move ${name} up`, moveUp),
    tool("close", `Remove ${name}`, () => players.splice(seat, 1)),
  ];
}

function botButton(draft, { dealer, most }, changed) {
  const { players } = draft;
  const isEmpty = (seat) => !players[seat]?.name.trim();
  // The first seat is left for whoever is pressing the button.
  const seat = [...times(most - 1, (index) => index + 1), 0].find(isEmpty);
  const add = () => {
    const name = dealer.bot_names.find((each) => players.every((other) => other?.name !== each));
    players[seat] = { name, nickname: "", bot: dealer.default_level };
    draft.dealt = true;
    changed();
  };
  const onclick = seat !== undefined && add;
  return button("", { onclick, "data-repeats": true }, icon("bot"), "Add a bot");
}

/** Enter goes to the next name. In an empty box or the last one, it starts the game. */
function nextOnEnter(event) {
  const fields = [...event.target.parentElement.querySelectorAll("input")];
  const next = fields.slice(fields.indexOf(event.target) + 1).find((each) => each.matches(".name"));
  if (event.key !== "Enter" || event.isComposing || !next || !event.target.value) return;
  event.preventDefault();
  next.focus();
}
