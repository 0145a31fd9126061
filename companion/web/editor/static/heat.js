// The heat map: how alike each two cards' closest phrases sound.

import { emblem, game } from "./game.js";
import { byId, element } from "./parts.js";

export function showHeat(pairs) {
  const heading = (card, scope) => element("th", { scope }, emblem(card));
  const top = element(
    "tr",
    {},
    element("td", {}),
    ...game.cards.map((card) => heading(card, "col")),
  );
  const rows = game.cards.map((card) => {
    const cells = game.cards.map((other) =>
      cell(pairs.find(({ cards }) => cards[0] === card && cards[1] === other)),
    );
    return element("tr", {}, heading(card, "row"), ...cells);
  });
  byId("heat").replaceChildren(element("thead", {}, top), element("tbody", {}, ...rows));
}

function cell(pair) {
  if (!pair) return element("td", {});
  const figure = Math.floor(pair.likeness * 100);
  const title = `“${pair.phrases[0]}” and “${pair.phrases[1]}”`;
  const className = pair.alike ? "measured alike" : "measured";
  const made = element("td", { className, title }, pair.alike ? `${figure}!` : `${figure}`);
  made.style.setProperty("--heat", `${Math.min(figure * 2, 100)}%`);
  return made;
}
