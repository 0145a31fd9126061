// The cards, each with its boxes for phrases and its warnings.

import { colour, game, pictureOf } from "./game.js";
import { byId, element, fromTemplate } from "./parts.js";

const MOST_PHRASES = 20;
const MOST_FINDINGS = 3;

const part = (card, selector) => byId(`card-${card}`).querySelector(selector);
const inputs = (card) => [...part(card, ".boxes").querySelectorAll("input")];
const announceChange = () => byId("cards").dispatchEvent(new Event("input", { bubbles: true }));

export function showPhrases(phrases) {
  byId("cards").replaceChildren();
  for (const card of game.cards) {
    addCard(card);
    for (const phrase of phrases[card]?.length ? phrases[card] : [""]) addBox(card, phrase);
  }
}

function addCard(card) {
  const view = Object.assign(fromTemplate("card"), { id: `card-${card}` });
  colour(view, card);
  byId("cards").append(view);
  part(card, "legend").textContent = part(card, ".face span").textContent = card;
  const src = pictureOf(card);
  if (src) part(card, ".face").prepend(element("img", { src, alt: "" }));
  part(card, ".findings").id = `findings-${card}`;
  part(card, ".add").ariaLabel = `Another phrase for ${card}`;
  part(card, ".add").onclick = () => addBox(card, "").focus();
}

export function typedPhrases() {
  return Object.fromEntries(game.cards.map((card) => [card, inputs(card).map((box) => box.value)]));
}

function addBox(card, phrase) {
  const row = fromTemplate("box");
  const input = row.querySelector("input");
  input.value = phrase;
  input.setAttribute("aria-describedby", `findings-${card}`);
  row.querySelector("button").onclick = () => {
    row.remove();
    numberBoxes(card);
    inputs(card).at(-1).focus();
    announceChange();
  };
  part(card, ".boxes").append(row);
  numberBoxes(card);
  return input;
}

function numberBoxes(card) {
  const boxes = inputs(card);
  boxes.forEach((input, place) => {
    input.ariaLabel = `Phrase ${place + 1} for ${card}`;
    input.nextElementSibling.ariaLabel = `Remove phrase ${place + 1} for ${card}`;
    input.nextElementSibling.hidden = boxes.length === 1;
  });
  part(card, ".add").hidden = boxes.length >= MOST_PHRASES;
}

export function showFindings(findings) {
  for (const card of game.cards) {
    const boxes = inputs(card);
    const own = findings.filter((finding) => finding.card === card);
    boxes.forEach((input, place) => {
      const here = own.filter((finding) => finding.box === place);
      input.ariaInvalid = here.some((finding) => finding.error);
      input.classList.toggle("doubtful", here.length > 0 && input.value !== "");
    });

    const shown = own.slice(0, MOST_FINDINGS);
    const items = shown.map((finding, place) => {
      const isLastForBox = shown.findLastIndex(({ box }) => box === finding.box) === place;
      return findingItem(finding, isLastForBox && finding.better, boxes[finding.box]);
    });
    if (own.length > shown.length) {
      items.push(element("li", {}, `And ${own.length - shown.length} more.`));
    }
    part(card, ".findings").replaceChildren(...items);
  }
}

function findingItem({ error, message }, better, input) {
  const label = element("strong", {}, error ? "Fix this: " : "Careful: ");
  // A card that has not been filled in yet is no reason to scold.
  const item = input.value.trim()
    ? element("li", { className: error ? "is-error" : "" }, label, message)
    : element("li", {}, "Type a phrase, or take this one.");
  if (better) {
    const onclick = () => {
      input.value = better;
      input.focus();
      announceChange();
    };
    item.append(element("button", { type: "button", onclick }, `Use “${better}”`));
  }
  return item;
}
