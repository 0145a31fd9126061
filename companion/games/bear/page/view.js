// Bear Beer Deer Ear Tear on the table page.

import { change, play } from "/static/scripts/actions.js";
import { h } from "/static/scripts/dom.js";
import { fly, preload } from "/static/scripts/motion.js";
import { update } from "/static/scripts/store.js";
import {
  art,
  badge,
  button,
  counted,
  fitted,
  icon,
  stepper,
  times,
} from "/static/scripts/views/parts.js";

const CARDS = ["bear", "beer", "deer", "ear", "tear"];
const CARD_KEYS = "ASDFG";
const CUES = { guess: "I guess…", reveal: "It's…", bonus: "Bonus…" };
const WIDEST_FAN = 6;

export const emblems = CARDS;
export const whoStarts = "Draw cards in turn: the first to get a bear starts.";
export const printables = [
  ["/phrases/deck.pdf?paper=a4", "Print a deck (A4)"],
  ["/phrases/deck.pdf?paper=letter", "Print a deck (Letter)"],
];
export const guide = [
  {
    picture: "back",
    title: "Find 25 cards",
    text: "Five each of bear, beer, deer, ear and tear. Print ours, or take five aces, kings, queens, jacks and tens from two ordinary packs and agree which is which.",
  },
  {
    picture: "bear-2",
    title: "Deal",
    text: "Draw in turn until someone gets a bear: they start. Shuffle it all, deal five each, and lay the rest face down as the middle line.",
  },
  {
    picture: "beer-1",
    title: "Attack",
    text: "Push a card face down to someone. Say their name and two card words, one of them true: “Ben, bear or deer”. Mumbling is encouraged. No attacking straight back!",
  },
  {
    picture: "ear-3",
    title: "Guess and reveal",
    text: "They guess with a code phrase. Turn the card up and say “it's …”. A right guess takes the card, and a wrong one leaves it to you.",
  },
  {
    picture: "deer-4",
    title: "Bonus",
    text: "Whoever took it draws from the middle, or from the other's hand once that is empty, and says “bonus …”. New kinds lie face up, and spares go to the hand. The defender attacks next.",
  },
  {
    picture: "tear-5",
    title: "Win",
    text: "All five kinds face up win. An empty hand is out, and of the last two players the one with more kinds wins.",
  },
];

const nameOf = (game, seat) => game.players[seat].name;
const phraseFor = (game, card) => game.table.phrases[card][0];
const colourOf = (card) => ({ kind: `var(--${card})` });
// Each kind has five drawings, so no two seats show the same one.
const drawing = (card, seat) => `${card}-${((seat + CARDS.indexOf(card)) % 5) + 1}`;

preload(CARDS.flatMap((card) => times(5, (seat) => drawing(card, seat))));

export function dancers(game) {
  const seat = game.players.findIndex(({ name }) => name === game.winners[0]);
  return seat < 0 ? ["tear-1", "tear-4", "tear-3"] : CARDS.map((card) => drawing(card, seat));
}

export function lesson(game) {
  const { scene, step, turn } = game;
  const say = (seat, text) => `${nameOf(game, seat)}: ${text}`;
  if (step === "attack") {
    const target = game.nicknames[scene.targets[0]];
    return say(turn, `pretend to push a deer to ${target}, and say “${target}, bear or deer”.`);
  }
  const [bear, beer, deer] = CARDS.map((card) => phraseFor(game, card));
  if (step === "guess")
    return say(scene.defender, `guess in code. Think it's a bear? Say “${bear}”.`);
  if (step === "reveal") return say(turn, `turn it up. It's a deer, so say “it's ${deer}”.`);
  return say(scene.taker, `you took it, so draw a bonus. A beer? Say “bonus ${beer}”.`);
}

export function seat(game, number) {
  const { scene, turn, step } = game;
  const player = game.players[number];
  const missing = CARDS.filter((card) => !player.tableau.includes(card));
  const needs = missing.length === 1 && !player.out && !game.over ? missing[0] : null;
  const offered = scene.targets.includes(number);
  const attack = { move: "attack", target: number };
  const onclick = () => play(attack, { insist: { ...attack, allowed: true } });
  const mayBeTried = step === "attack" && number !== turn && !player.out;
  const moods = { out: player.out, acting: number === turn, answering: number === scene.defender };
  return {
    mood: Object.keys(moods).find((mood) => moods[mood]),
    choice: { verb: "Attack", offered, onclick: mayBeTried && onclick },
    beside: hand(player),
    holdings: h(
      "ul.tableau",
      {},
      CARDS.map((card) => slot(card, number, player, needs)),
    ),
    badges: [
      moods.out && badge("out", "Out"),
      moods.acting && badge("acting", icon("arrow"), "Attacks"),
      moods.answering && badge("answering", "Defends"),
      offered && badge("offered", icon("target"), "Fair game"),
      needs && badge("close", "One to win!"),
      number === scene.wallflower && badge("waiting", icon("hourglass"), "Remember me?"),
    ],
  };
}

function hand({ hand }) {
  const fan = times(Math.min(hand, WIDEST_FAN), () => h("i", {}));
  return h(
    "p.hand",
    { role: "img", "aria-label": `${counted(hand, "card")} in hand` },
    fan,
    h("b", {}, hand),
  );
}

function slot(card, seat, player, needs) {
  const has = player.tableau.includes(card);
  const props = { key: has, "data-card": card, vars: colourOf(card) };
  const picture = art(has ? drawing(card, seat) : card, has ? "Has" : "Lacks");
  const classes = { has, needed: card === needs };
  return h("li.slot", { ...props, class: classes }, picture, h("span", {}, card));
}

export function stage(game) {
  const { scene, middle } = game;
  const line = times(Math.min(middle, 10), () => h("i", {}));
  return [
    scene.tie_break && !game.over && h("p.banner", {}, "Tie-break!"),
    game.over ? h("div.duel", {}, art("back")) : duel(game),
    h(
      "p.middle",
      {},
      h("span", {}, line),
      middle ? `${middle} in the middle` : "Nothing in the middle",
    ),
  ];
}

function duel(game) {
  const { scene, step, turn } = game;
  const shown = step === "bonus" ? lastReveal(game)?.move.card : null;
  const card = shown
    ? h(
        "div.pushed.has",
        { key: shown, vars: colourOf(shown) },
        art(drawing(shown, scene.taker), shown),
      )
    : h("div.pushed", {}, art("back", "A card, face down"));
  const defender = scene.defender === null ? "Who?" : nameOf(game, scene.defender);
  const guess = scene.guess && `“${phraseFor(game, scene.guess)}”`;
  return h(
    "div.duel",
    { class: { leftwards: turn > (scene.defender ?? scene.targets[0]) } },
    fitted("p.attacker", nameOf(game, turn)),
    card,
    fitted("p.defender", defender),
    fitted("p.aside", h("span.visually-hidden", {}, "Attack"), icon("arrow")),
    fitted("p.aside.guess", guess || (step === "guess" ? "Hmm…" : "")),
  );
}

/** The reveal on which a foul can still be called: until its bonus, or the next attack. */
function lastReveal(game) {
  const line = game.history.findLast((each) => !each.waiting);
  return line?.move.move === "reveal" ? line : null;
}

export function keypad(game) {
  const { step } = game;
  const cardButton = (card, index) => {
    const onclick = step in CUES && (() => play({ move: step, card }, { button: card }));
    const [phrase, ...others] = game.table.phrases[card];
    const props = { shortcut: CARD_KEYS[index], onclick, vars: colourOf(card), "data-card": card };
    return button(
      ".card-key",
      props,
      art(card),
      h("span.cue", {}, CUES[step]),
      fitted("b", phrase),
      fitted("small", [card.toUpperCase(), ...others.slice(0, 2)].join(" · ")),
    );
  };
  const reveal = lastReveal(game);
  const foul = () =>
    change("correct", { index: reveal.index, move: { ...reveal.move, foul: true } });
  const onclick = reveal && !reveal.move.foul && foul;
  return [
    CARDS.map(cardButton),
    button(".foul", { shortcut: "X", onclick }, icon("flag"), "Foul!"),
  ];
}

export function animate(before, after) {
  const from = before.step === "bonus" ? ".middle" : ".stage";
  after.players.forEach((player, seat) => {
    const place = `[data-seat="${seat}"]`;
    const { tableau, hand } = before.players[seat];
    const isNew = (card) => !tableau.includes(card);
    for (const card of player.tableau.filter(isNew)) {
      fly(drawing(card, seat), from, `${place} [data-card=${card}]`);
    }
    if (player.hand > hand) fly("back", from, `${place} .hand`);
    if (player.hand < hand) fly("back", `${place} .hand`, ".stage");
  });
}

export function tableForm(game) {
  const tableaus = game.players.map((player) => new Set(player.tableau));
  // A card that has been pushed goes back to its hand, because the turn starts afresh.
  const isPushed = (seat) => seat === game.turn && ["guess", "reveal"].includes(game.step);
  const hands = game.players.map((player, seat) => player.hand + isPushed(seat));
  let { middle } = game;
  const toggle = (seat, card) => {
    const onclick = () => {
      if (!tableaus[seat].delete(card)) tableaus[seat].add(card);
      update();
    };
    const label = `${nameOf(game, seat)} has ${card}`;
    const props = { "aria-pressed": tableaus[seat].has(card), "aria-label": label, onclick };
    return button(".card-toggle", { ...props, vars: colourOf(card) }, art(card));
  };
  const setHand = (seat) => (count) => {
    hands[seat] = count;
    update();
  };
  const setMiddle = (count) => {
    middle = count;
    update();
  };
  const total = () => hands.reduce((sum, hand, seat) => sum + hand + tableaus[seat].size, middle);
  return {
    seat: (seat) => [
      h(
        "span.row",
        {},
        CARDS.map((card) => toggle(seat, card)),
      ),
      h(
        "span.row",
        {},
        "Hand",
        stepper(`${nameOf(game, seat)}'s hand`, hands[seat], setHand(seat)),
      ),
    ],
    shared: () => [
      h("span.row", {}, "Middle line", stepper("Middle line", middle, setMiddle)),
      h("span.muted", {}, `That makes ${total()} of the 25 cards.`),
    ],
    move: (attacker) => {
      return {
        move: "set-table",
        tableaus: tableaus.map((set) => [...set]),
        hands,
        middle,
        attacker,
      };
    },
  };
}
