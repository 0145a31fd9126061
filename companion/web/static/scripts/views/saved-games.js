// Saved games: standings, recaps, resuming, exporting and deleting.

import { attempt, closeDialog, openDialog } from "../actions.js";
import { h } from "../dom.js";
import { update } from "../store.js";
import { button, dialog, listed } from "./parts.js";

export let savedGames = { unfinished: null, games: [], standings: [] };
let review = null;
let doomed = null;

export async function loadSaved() {
  savedGames = (await attempt("saved-games")).result ?? savedGames;
  update();
}

export function openSavedGames() {
  review = doomed = null;
  openDialog(savedGamesDialog);
  loadSaved();
}

export function when(saved) {
  return new Date(saved.updated).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

function savedGamesDialog() {
  const { games, standings } = savedGames;
  const list = h("ul.stack", {}, games.map(savedGame));
  return dialog(
    "saved-games",
    "Saved games",
    h(
      "section.stack",
      {},
      h("h3", {}, "Standings"),
      standings.length ? standingsTable(standings) : h("p.muted", {}, "Nobody has won yet."),
    ),
    h("section", {}, games.length ? list : h("p.muted", {}, "No games yet. Go and play one!")),
  );
}

function standingsTable(standings) {
  const heading = (text) => h("th", { scope: "col" }, text);
  const row = ({ name, won, played }) =>
    h("tr", {}, h("th", { scope: "row" }, name), h("td", {}, won), h("td", {}, played));
  const head = h("thead", {}, h("tr", {}, ["Player", "Won", "Played"].map(heading)));
  return h("table", {}, head, h("tbody", {}, standings.map(row)));
}

function savedGame(saved) {
  const { id, over, winners, names } = saved;
  const result = winners.length ? `${listed(winners)} won` : "A draw";
  const resume = async () => {
    if (!(await attempt("resume", { game: id })).error) closeDialog();
  };
  const isOpen = review?.id === id;
  return h(
    "li.saved.stack",
    { key: id },
    h("h3", {}, over ? result : `Unfinished: ${saved.next}'s turn`),
    h("p.muted", {}, `${saved.title} · ${listed(names)} · ${when(saved)}`),
    h(
      "div.row",
      {},
      !over && button(".primary", { onclick: resume }, "Resume"),
      button("", { "aria-expanded": isOpen, onclick: () => toggleReview(id) }, "Recap"),
      button("", { onclick: () => download(id) }, "Export"),
      button(".danger", { onclick: () => remove(id) }, doomed === id ? "Really delete?" : "Delete"),
    ),
    isOpen && recap(review),
  );
}

function recap({ recap, history }) {
  const items = (lines) => lines.map((line) => h("li", {}, line));
  const moves = h("details", {}, h("summary", {}, "Every move"), h("ol", {}, items(history)));
  return h("div.stack", {}, h("ul.recap", {}, items(recap)), moves);
}

async function toggleReview(id) {
  const { result } = review?.id === id ? {} : await attempt("review", { game: id });
  review = result && { id, ...result };
  update();
}

async function download(id) {
  const response = await fetch(`/games/${id}.json`);
  update({ complaint: response.ok ? null : { text: await response.text() } });
  const link = { href: response.url, download: `companion-game-${id}.json` };
  if (response.ok) Object.assign(document.createElement("a"), link).click();
}

async function remove(id) {
  const isConfirmed = doomed === id;
  doomed = isConfirmed ? null : id;
  update();
  if (isConfirmed && !(await attempt("delete", { game: id })).error) loadSaved();
}
