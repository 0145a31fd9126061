// "Say it" and "Test this table": the real engine's opinion of the phrases on the page.

import { colour, emblem } from "./game.js";
import { ask, byId, element, request } from "./parts.js";

const INTRODUCTION = byId("detail").textContent;

let running = null;

const percent = (share) => `${Math.round(share * 100)}%`;

/** Stops whatever is running and clears its result, which was about other phrases. */
export function forgetTrial() {
  running?.abort();
  show("", INTRODUCTION);
}

export function sayIt(form) {
  return run(async (signal) => {
    show("Listening. Say one of the phrases.");
    const { verdict, ranked } = await ask("POST", "say", form, signal);
    const [[best, chance], [second, nextChance]] = ranked;
    const phrase = form.phrases[best].find((text) => text.trim());
    const ruling = {
      accept: `That is ${best}.`,
      ask: `The referee would ask: “Was that ${phrase}?”`,
      ignore: "The referee would take that for table talk.",
    }[verdict];
    const points = Math.round((chance - nextChance) * 100);
    const margin = verdict === "ignore" ? "" : `Ahead of ${second} by ${points} points.`;
    const bars = ranked.map(([card, share]) => bar(card, share, percent(share)));
    show(ruling, margin, bars);
  });
}

export function testTable(form) {
  return run(async (signal) => {
    show("Testing with synthetic voices.", "The room is filling up…");
    byId("progress").hidden = false;
    for await (const report of lines(await request("POST", "test", form, signal))) {
      if (report.problem) throw new Error(report.problem);
      if (report.weakest) return showResult(report);
      Object.assign(byId("progress"), { max: report.total, value: report.done });
      byId("detail").textContent = `“${report.phrase}”`;
    }
    throw new Error("The test was cut short. Try again.");
  });
}

function showResult({ cards, weakest }) {
  const total = (field) => cards.reduce((sum, tally) => sum + tally[field], 0);
  const [first, second] = weakest.phrases;
  const times = ["never mixed up", "mixed up once"][weakest.mix_ups];
  show(
    `Weakest pair: “${first}” and “${second}”, ${times ?? `mixed up ${weakest.mix_ups} times`}.`,
    `With synthetic voices in noise, the right card came first ${total("right")} times ` +
      `out of ${total("tries")}.`,
    cards.map(({ card, right, tries }) => bar(card, right / tries, `${right} of ${tries}`)),
  );
}

async function run(job) {
  if (running) return;
  running = new AbortController();
  setBusy(true);
  try {
    await job(running.signal);
  } catch (error) {
    if (!running.signal.aborted) show(error.message);
  } finally {
    running = null;
    setBusy(false);
  }
}

function setBusy(busy) {
  // A button that is really disabled would lose the keyboard's focus.
  byId("say").ariaDisabled = byId("test").ariaDisabled = busy;
  byId("progress").hidden = true;
  byId("progress").removeAttribute("value");
}

function show(outcome, detail = "", bars = []) {
  byId("outcome").textContent = outcome;
  byId("detail").textContent = detail;
  byId("bars").replaceChildren(...bars);
}

function bar(card, share, label) {
  const track = element("span", { className: "track" });
  const item = element("li", {}, emblem(card), track, element("span", {}, label));
  colour(item, card);
  track.style.setProperty("--share", percent(share));
  return item;
}

async function* lines(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const whole = (unfinished + chunk.value).split("\n");
    unfinished = whole.pop();
    yield* whole.map((line) => JSON.parse(line));
  }
}
