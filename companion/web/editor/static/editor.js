// The editor's page: opening, saving, copying, importing and deleting tables.

import { downloadAids, downloadExport, showPrintouts } from "./files.js";
import {
  checkSoon,
  fillForm,
  isChanged,
  markSaved,
  markUnsaved,
  showNotes,
  typed,
} from "./form.js";
import { chooseGame, game, pictureOf } from "./game.js";
import { showHeat } from "./heat.js";
import {
  latestVersion,
  library,
  loadLibrary,
  savedTable,
  showLibrary,
  tableInPlay,
} from "./library.js";
import { ask, byId, complain, confirmed, tell } from "./parts.js";
import { forgetTrial, sayIt, testTable } from "./trying.js";

const TYPING_PAUSE_MS = 200;
const LOOK_AGAIN_MS = 2000;
const LARGEST_FILE = 1_000_000;
const BLANK = { key: null, name: "Our table", about: "", confusing: false, phrases: {}, notes: [] };

/** The table as it was opened or last saved. It has no key until it is in the library. */
let opened = null;
let busy = false;
let refreshing = Promise.resolve();

const form = () => ({ game: opened.game, key: opened.key, ...typed() });
const isOwn = () => opened.key !== null && !opened.shipped;
const address = () => `tables/${encodeURIComponent(opened.key)}?revision=${opened.revision}`;

function open(table) {
  opened = table;
  chooseGame(library.games[table.game]);
  fillForm(table);
  showHeat([]);
  showControls();
  onEdit(0);
}

async function mayLeave() {
  return !isChanged() || confirmed("Throw away your changes to this table?", "Throw away");
}

function showControls() {
  history.replaceState(null, "", opened.key ? `?table=${encodeURIComponent(opened.key)}` : "?");
  showLibrary(opened, (table) => guarded(async () => (await mayLeave()) && open(table)));
  showPrintouts(opened.game);
  byId("icon").href = pictureOf(game.cards[0]) ?? "data:,";
  byId("save").textContent = opened.shipped ? "Save as my own" : "Save";
  byId("delete").hidden = byId("copy").hidden = !isOwn();
  byId("use").hidden = tableInPlay()?.game !== opened.game;
}

function onEdit(delay) {
  tell("");
  forgetTrial();
  checkSoon(form(), delay);
}

/** An event handler that reports its failure, and that a double click runs only once. */
function guarded(action) {
  return async (event) => {
    event?.preventDefault();
    if (busy) return;
    busy = true;
    await refreshing;
    await action().catch(complain);
    busy = false;
  };
}

/** Saving the table that is in play changes the game too. */
function save() {
  const play = `play=${Boolean(opened.in_play)}`;
  return isOwn() ? store("PUT", `${address()}&${play}`) : store("POST", `tables?${play}`);
}

async function store(method, path) {
  const sent = typed();
  const saved = await ask(method, path, form());
  opened = saved;
  markSaved(sent, saved);
  showNotes(saved.notes);
  await loadLibrary();
  opened = savedTable(saved.key) ?? saved;
  showControls();
  const since = isChanged() ? " What you have typed since is not saved yet." : "";
  tell(`Saved as “${saved.name}”.${aboutTheGame()}${since}`);
}

function aboutTheGame() {
  const inPlay = tableInPlay();
  if (inPlay?.game !== opened.game) return "";
  if (opened.in_play) return " The game now uses these phrases.";
  return " The game keeps its own phrases until you press “Use in this game”.";
}

async function remove() {
  if (!(await confirmed(`Delete “${opened.name}” for good?`, "Delete it"))) return;
  const { name, in_play: wasInPlay } = opened;
  await ask("DELETE", address());
  await loadLibrary();
  open(library.tables[0]);
  byId("save").focus();
  tell(`Deleted “${name}”.${wasInPlay ? " The game keeps its phrases." : ""}`);
}

async function startNew() {
  if (!(await mayLeave())) return;
  open({ ...BLANK, game: opened.game });
  byId("name").focus();
  byId("name").select();
}

async function importFile() {
  const [file] = byId("file").files;
  byId("file").value = "";
  if (!file) return;
  // One byte over the limit is enough for the server to say what is wrong.
  const start = file.slice(0, LARGEST_FILE + 1);
  const table = await ask("POST", `import?filename=${encodeURIComponent(file.name)}`, start);
  await loadLibrary();
  // Asked only now, so that it covers what was typed while the file was read.
  const isOpened = await mayLeave();
  if (isOpened) open(table);
  else showControls();

  if (table.key) {
    const notes = isOpened ? "" : table.notes.map((note) => ` ${note}`).join("");
    tell(`Saved as “${table.name}”.${isOpened ? aboutTheGame() : notes}`);
  } else if (isOpened) {
    markUnsaved();
    tell("That file has mistakes. Check the phrases here, then save.", true);
  }
}

async function useInGame() {
  await ask("POST", "use", form());
  await loadLibrary();
  const inPlay = tableInPlay() ?? opened;
  // With its old revision, a save cannot overwrite what has been changed elsewhere.
  opened = inPlay.key === opened.key ? { ...inPlay, revision: opened.revision } : inPlay;
  showControls();
  tell(`The game now uses these phrases.${opened.unsaved ? " They are not saved yet." : ""}`);
}

async function start() {
  await loadLibrary();
  const wanted = savedTable(new URLSearchParams(location.search).get("table"));
  const inPlay = tableInPlay();
  const isInPlay = inPlay && (!wanted || wanted.key === inPlay.key);
  open(isInPlay ? inPlay : (wanted ?? library.tables[0]));
  addEventListener("beforeunload", (event) => isChanged() && event.preventDefault());
  addEventListener("focus", lookAgain);
  setInterval(lookAgain, LOOK_AGAIN_MS);
}

/** Other tabs, the terminal and text editors change tables too, and games start and end. */
function lookAgain() {
  if (busy || document.hidden) return;
  // If Companion has stopped, the next thing that is typed or pressed says so.
  refreshing = loadLibrary().then(
    (hasChanged) => hasChanged && catchUp(),
    () => {},
  );
}

function catchUp() {
  const latest = latestVersion(opened);
  const version = (table) => JSON.stringify([table.revision, table.name, table.phrases]);
  if (opened.unsaved && !latest?.in_play) {
    keepUnsaved("These phrases are no longer in play. Save them to keep them.", latest);
  } else if (!latest) {
    if (opened.key !== null)
      keepUnsaved("This table was deleted somewhere else. Save it to keep it.");
  } else if (version(latest) === version(opened)) {
    opened = latest;
  } else if (isChanged()) {
    tell("This table was changed somewhere else. Save yours as a copy, or open it again.", true);
  } else {
    open(latest);
    tell("This table was changed somewhere else. Here it is as it now stands.");
  }
  showControls();
}

function keepUnsaved(message, original = undefined) {
  opened = original ?? { ...BLANK, game: opened.game };
  markUnsaved();
  showNotes([]);
  tell(message, true);
}

function goBack(event) {
  const wasOpenedByGame = history.length === 1 && document.referrer.startsWith(location.origin);
  if (!wasOpenedByGame) return;
  event.preventDefault();
  window.close();
}

byId("paper").value = /-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4";
byId("paper").onchange = showControls;
byId("table").oninput = () => onEdit(TYPING_PAUSE_MS);
byId("table").onsubmit = guarded(save);
byId("copy").onclick = guarded(() => store("POST", "tables"));
byId("delete").onclick = guarded(remove);
byId("use").onclick = guarded(useInGame);
byId("new").onclick = guarded(startNew);
byId("import").onclick = () => byId("file").click();
byId("file").onchange = guarded(importFile);
byId("aids").onclick = guarded(() => downloadAids(form()));
byId("toml").onclick = guarded(() => downloadExport(form(), "toml"));
byId("csv").onclick = guarded(() => downloadExport(form(), "csv"));
byId("say").onclick = () => sayIt(form());
byId("test").onclick = () => testTable(form());
byId("back").onclick = goBack;
guarded(start)();
