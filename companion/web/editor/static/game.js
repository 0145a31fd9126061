// The cards of the game whose table is open, and their pictures and colours.

import { element } from "./parts.js";

export let game = { cards: [], pictures: [], printout: null, has_aids: false };

export function chooseGame(chosen) {
  game = chosen;
}

/** Null in a game without such a picture. */
export const pictureOf = (name) => (game.pictures.includes(name) ? `/art/${name}.svg` : null);

export function emblem(card) {
  const src = pictureOf(card);
  return src ? element("img", { src, alt: card }) : element("span", {}, card);
}

export function colour(view, card) {
  view.style.setProperty("--colour", `var(--card-${game.cards.indexOf(card)}, var(--cream))`);
}
