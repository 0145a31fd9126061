// "Print and share": the deck, and the aids and exports of the table as the page shows it.

import { game, pictureOf } from "./game.js";
import { byId, element, request } from "./parts.js";

const TIME_TO_DOWNLOAD_MS = 60_000;

export function showPrintouts(gameName) {
  const fan = game.cards.map((card, place) => pictureOf(`${card}-${place + 1}`) ?? pictureOf(card));
  byId("fan").replaceChildren(
    ...fan.filter(Boolean).map((src) => element("img", { src, alt: "" })),
  );
  byId("aids").hidden = !game.has_aids;
  byId("deck").hidden = !game.printout;
  byId("deck").textContent = game.printout === "deck" ? "Deck of cards" : "Reminders";
  byId("deck").href = `/print/${gameName}.pdf?paper=${byId("paper").value}`;
}

export const downloadAids = (form) =>
  download(`aids.pdf?paper=${byId("paper").value}`, form, " aids.pdf");

export const downloadExport = (form, format) => download(`export.${format}`, form, `.${format}`);

async function download(path, form, ending) {
  const response = await request("POST", path, form);
  const href = URL.createObjectURL(await response.blob());
  element("a", { href, download: `${form.name.trim() || "Our table"}${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), TIME_TO_DOWNLOAD_MS);
}
