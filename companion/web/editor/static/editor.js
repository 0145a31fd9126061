// The editor's page: the shelf of tables, and saving, copying, importing and deleting.

import { buildCards, showFindings, showPhrases, typedPhrases } from "./cards.js";
import { showHeat } from "./heat.js";
import { ask, byId, confirmed, element } from "./parts.js";
import { forgetTrial, sayIt, testTable } from "./trying.js";

const TYPING_PAUSE_MS = 200;
const LARGEST_FILE = 1_000_000;
const BLANK = { key: null, name: "Our table", about: "", phrases: {}, notes: [] };

let library = { tables: [], in_play: null };
/** The table as it was opened. It has no key until it is saved. */
let opened = BLANK;
let formAsOpened = "";
let checkTimer = 0;
let latestCheck = 0;
let busy = false;

const form = () => ({
  name: byId("name").value,
  about: byId("about").value,
  confusing: opened.confusing ?? false,
  phrases: typedPhrases(),
});
const isChanged = () => formAsOpened !== "" && JSON.stringify(form()) !== formAsOpened;
const isOwn = () => opened.key !== null && !opened.shipped;
const address = () => `tables/${encodeURIComponent(opened.key)}`;
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

function edit(table) {
  opened = table;
  byId("name").value = table.name;
  byId("about").value = table.about;
  byId("notes").replaceChildren(...table.notes.map((note) => element("li", {}, note)));
  showPhrases(table.phrases);
  formAsOpened = JSON.stringify(form());
  history.replaceState(null, "", table.key ? `?table=${encodeURIComponent(table.key)}` : "?");
  showShelf();
  onEdit(0);
}

async function mayLeave() {
  return !isChanged() || confirmed("Throw away your changes to this table?", "Throw away");
}

function showShelf() {
  const hadFocus = byId("tables").contains(document.activeElement);
  const items = library.tables.map(({ key, name, shipped, confusing, playable }) => {
    const onclick = guarded(async () => (await mayLeave()) && reopen(key));
    const button = element("button", { type: "button", onclick, ariaCurrent: key === opened.key });
    const tag = (!playable && "has errors") || (confusing && "confusing") || (!shipped && "yours");
    button.append(element("span", {}, name), tag ? element("small", {}, tag) : "");
    return element("li", {}, button);
  });
  byId("tables").replaceChildren(...items);
  if (hadFocus) byId("tables").querySelector("[aria-current=true]")?.focus();
}

function showControls() {
  const saved = opened.key !== null && !isChanged();
  byId("save").textContent = opened.shipped ? "Save as my own" : "Save";
  byId("delete").hidden = byId("copy").hidden = !isOwn();
  byId("use").hidden = !library.in_play;
  byId("save-first").hidden = saved;

  const paper = `?paper=${byId("paper").value}`;
  byId("deck").href = `/phrases/deck.pdf${paper}`;
  const files = { aids: `aids.pdf${paper}`, toml: "export.toml", csv: "export.csv" };
  for (const [id, file] of Object.entries(files)) {
    byId(id).href = `/phrases/${address()}/${file}`;
    byId(id).hidden = !saved || (id === "aids" && !opened.playable);
  }
}

function onEdit(delay) {
  tell("");
  forgetTrial();
  showControls();
  clearTimeout(checkTimer);
  const number = ++latestCheck;
  checkTimer = setTimeout(() => check(number).catch(complain), delay);
}

async function check(number) {
  const typed = form();
  const { findings, pairs } = await ask("POST", "check", typed);
  if (number !== latestCheck) return;
  showFindings(findings);
  showHeat(pairs);

  const errors = findings.filter((finding) => finding.error).length;
  const warnings = count(findings.length, "warning") + (typed.confusing ? ", on purpose" : "");
  const summary = findings.length ? warnings : "All clear: nothing sounds alike";
  byId("summary").textContent = errors ? `${count(errors, "thing")} to fix` : summary;
  byId("summary").className = findings.length ? "" : "all-clear";
}

function tell(message, isTrouble = false) {
  byId("message").textContent = message;
  byId("message").classList.toggle("is-error", isTrouble);
}

function complain(error) {
  tell(error.message, true);
  byId("message").scrollIntoView({ block: "nearest" });
}

/** An event handler that reports its failure, and that a double click runs only once. */
function guarded(action) {
  return async (event) => {
    event?.preventDefault();
    if (busy) return;
    busy = true;
    await action().catch(complain);
    busy = false;
  };
}

async function reopen(key) {
  library = await ask("GET", "tables");
  edit(library.tables.find((table) => table.key === key) ?? library.tables[0]);
}

async function openSaved(table) {
  library = await ask("GET", "tables");
  edit(table);
  tell(`Saved as “${table.name}”.`);
}

async function saveCopy() {
  const like = opened.key ? `?like=${encodeURIComponent(opened.key)}` : "";
  await openSaved(await ask("POST", `tables${like}`, form()));
}

async function save() {
  if (!isOwn()) return saveCopy();
  await openSaved(await ask("PUT", `${address()}?revision=${opened.revision}`, form()));
}

async function remove() {
  if (!(await confirmed(`Delete “${opened.name}” for good?`, "Delete it"))) return;
  const { name } = opened;
  await ask("DELETE", `${address()}?revision=${opened.revision}`);
  await reopen(null);
  byId("save").focus();
  tell(`Deleted “${name}”.`);
}

async function startNew() {
  if (!(await mayLeave())) return;
  edit(BLANK);
  byId("name").focus();
  byId("name").select();
}

async function importFile() {
  const [file] = byId("file").files;
  byId("file").value = "";
  if (!file || !(await mayLeave())) return;
  // One byte over the limit is enough for the server to say what is wrong.
  const start = file.slice(0, LARGEST_FILE + 1);
  const table = await ask("POST", `import?filename=${encodeURIComponent(file.name)}`, start);
  if (table.key) return openSaved(table);
  edit(table);
  tell("That file has mistakes. Fix them here, then save.", true);
}

async function useInGame() {
  await ask("POST", "use", form());
  tell(`The game now uses these phrases.${isChanged() ? " They are not saved yet." : ""}`);
}

async function start() {
  const wanted = new URLSearchParams(location.search).get("table");
  library = await ask("GET", "tables");
  const { tables, in_play: inPlay } = library;
  const byKey = tables.find(({ key }) => key === wanted);
  edit(byKey ?? tables.find(({ name }) => name === inPlay?.name) ?? tables[0]);
}

/** A game may have started or ended while this tab was in the background. */
async function catchUp() {
  library = await ask("GET", "tables");
  showControls();
}

function goBack(event) {
  const wasOpenedByGame = history.length === 1 && document.referrer.startsWith(location.origin);
  if (!wasOpenedByGame) return;
  event.preventDefault();
  window.close();
}

buildCards();
showHeat([]);
byId("paper").value = /-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4";
byId("paper").onchange = showControls;
byId("table").oninput = () => onEdit(TYPING_PAUSE_MS);
byId("table").onsubmit = guarded(save);
byId("copy").onclick = guarded(saveCopy);
byId("delete").onclick = guarded(remove);
byId("use").onclick = guarded(useInGame);
byId("new").onclick = guarded(startNew);
byId("import").onclick = () => byId("file").click();
byId("file").onchange = guarded(importFile);
byId("say").onclick = () => sayIt(form());
byId("test").onclick = () => testTable(form());
byId("back").onclick = goBack;
addEventListener("focus", () => catchUp().catch(complain));
addEventListener("beforeunload", (event) => isChanged() && event.preventDefault());
guarded(start)();
