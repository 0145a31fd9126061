// How to deal, who starts and what to say, in the words of each game's view.

import { openDialog } from "../actions.js";
import { h } from "../dom.js";
import { viewOf } from "../games.js";
import { art, dialog } from "./parts.js";

export function openGuide(game) {
  const { guide, printables } = viewOf(game);
  const step = ({ picture, title, text }) =>
    h("li", {}, art(picture), h("div", {}, h("h3", {}, title), h("p", {}, text)));
  const link = ([href, text]) => h("a.button", { href, download: "" }, text);
  openDialog(() =>
    dialog(
      "guide",
      "How to play",
      h("ol", {}, guide.map(step)),
      h("div.row", {}, printables.map(link)),
    ),
  );
}
