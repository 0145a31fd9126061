// A dealt game's hands: a page's own, and the laptop's press-and-hold peek at one that has no phone.

import { attempt } from "./actions.js";
import { store, update } from "./store.js";

let peek = { version: null, seat: null, scene: null, order: [] };
let isHeld = false;

/** Whether this page is where that seat's moves are pressed. */
export function playsFor(game, seat) {
  if (seat === null || game.players[seat].bot) return false;
  return store.role.phone ? game.seat === seat : !game.phones.includes(seat);
}

/** Whether this page shows its own hand, or has to peek at that of whoever is due. */
export function mustPeek(game) {
  return game.seat === null && playsFor(game, game.scene.due);
}

/**
 * The cards to draw, or null if they are unknown here. Those of a peek are `hidden` once it is let
 * go, and lie in an order of their own, so that a card's place tells the others nothing.
 */
export function handOf(game) {
  if (game.seat !== null) return { cards: game.scene.hand, scene: game.scene, hidden: false };
  const isFresh = peek.version === store.state.version && peek.seat === game.scene.due;
  if (!isFresh || !mustPeek(game)) return null;
  const { scene, order } = peek;
  return { cards: order.map((place) => scene.hand[place]), scene, hidden: !isHeld };
}

export async function holdPeek(held) {
  const { game, version } = store.state;
  const seat = game.scene.due;
  isHeld = held;
  update();
  if (!held || handOf(game)) return;
  const { result: scene } = await attempt("peek", { seat });
  if (scene) peek = { version, seat, scene, order: shuffled([...scene.hand.keys()]) };
  update();
}

/** The next player's hand must not show to a finger that is still down. */
export function letGoOfPeek() {
  isHeld = false;
}

function shuffled(items) {
  const lots = new Map(items.map((item) => [item, Math.random()]));
  return items.toSorted((one, other) => lots.get(one) - lots.get(other));
}
