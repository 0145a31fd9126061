// The form of the open table: what is typed in it, whether that is saved, and its findings.

import { showFindings, showPhrases, typedPhrases } from "./cards.js";
import { showHeat } from "./heat.js";
import { ask, byId, complain, element } from "./parts.js";

/** The form when it last matched a saved table. Null if what it holds is saved nowhere. */
let asSaved = null;
let checkTimer = 0;
let latestCheck = 0;

const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export const typed = () => ({
  name: byId("name").value,
  about: byId("about").value,
  confusing: byId("confusing").checked,
  phrases: typedPhrases(),
});

export const isChanged = () => JSON.stringify(typed()) !== JSON.stringify(asSaved);

export function fillForm(table) {
  byId("name").value = table.name;
  byId("about").value = table.about;
  byId("confusing").checked = table.confusing;
  showNotes(table.notes);
  showPhrases(table.phrases);
  asSaved = typed();
}

export function showNotes(notes) {
  byId("notes").replaceChildren(...notes.map((note) => element("li", {}, note)));
}

export function markUnsaved() {
  asSaved = null;
}

/** The boxes are left alone, as someone may have typed on during the save. */
export function markSaved(sent, saved) {
  if (byId("name").value === sent.name) byId("name").value = saved.name;
  if (byId("confusing").checked === sent.confusing) byId("confusing").checked = saved.confusing;
  asSaved = { ...sent, name: saved.name, confusing: saved.confusing };
}

export function checkSoon(form, delay) {
  clearTimeout(checkTimer);
  const number = ++latestCheck;
  checkTimer = setTimeout(() => check(form, number).catch(complain), delay);
}

async function check(form, number) {
  const { findings, pairs } = await ask("POST", "check", form);
  if (number !== latestCheck) return;
  showFindings(findings);
  showHeat(pairs);

  const soundAlike = pairs.some((pair) => pair.alike);
  byId("on-purpose").hidden = !soundAlike;
  const errors = findings.filter((finding) => finding.error).length;
  const intended = soundAlike && form.confusing ? ", on purpose" : "";
  const warnings = count(findings.length, "warning") + intended;
  const summary = findings.length ? warnings : "All clear: nothing sounds alike";
  byId("summary").textContent = errors ? `${count(errors, "thing")} to fix` : summary;
  byId("summary").className = findings.length ? "" : "all-clear";
}
