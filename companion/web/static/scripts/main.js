import { ask, connect } from "./connection.js";
import { h, patch } from "./dom.js";
import { fitAgain, fitText } from "./fit.js";
import { viewOf } from "./games.js";
import { listenForKeys } from "./keys.js";
import { confetti } from "./motion.js";
import { shareMicrophone } from "./sound/microphone.js";
import { hush, makeSound } from "./sound/voice.js";
import { store, update, watch } from "./store.js";
import { loadLobby, lobby } from "./views/lobby.js";
import { art } from "./views/parts.js";
import { table } from "./views/table.js";
import { keepAwake } from "./wake-lock.js";

let drawn = null;
let drawnDialog = null;
let isEditing = false;

function screen() {
  const { state, role, offline } = store;
  const view = state?.game && viewOf(state.game.game);
  if (view) return table(state.game, view);
  if (state && !state.game && !role.phone) return lobby();
  const wait = state?.game ? "Dealing…" : "Waiting for the laptop to start a game…";
  return h("main.waiting", { key: "waiting" }, art("back"), h("h1", {}, offline ?? wait));
}

function draw() {
  const { state, role, offline, dialog } = store;
  if (dialog !== drawnDialog) {
    // Closing it before it goes gives the focus back to the button that opened it.
    for (const each of document.querySelectorAll("dialog")) each.close();
    drawnDialog?.closed?.();
    drawnDialog = dialog;
  }
  patch(document.getElementById("app"), screen(), dialog?.());
  fitText();
  if (state && drawn && state.version !== drawn.version) animate(drawn.game, state.game);
  if (state && state.ruling.number !== drawn?.ruling.number) announce(state);
  drawn = state;
  keepAwake(Boolean(state?.game));
  shareMicrophone(Boolean(!offline && role.sound && state?.microphone.browser));
  setEditing(Boolean(dialog?.edits) && !document.hidden);
}

function animate(before, after) {
  const view = after && viewOf(after.game);
  const goesOn = view && before?.game === after.game && after.history.length > 0;
  if (!goesOn || before.players.length !== after.players.length) return;
  if (after.winners.length && !before.over) confetti(view.emblems);
  else if (after.history.length >= before.history.length) view.animate(before, after);
}

function announce({ game, ruling }) {
  const said = [...ruling.moves, ruling.say, game?.question ? "" : game?.prompt];
  document.getElementById("announcer").textContent = game ? said.join(" ").trim() : "";
}

function setEditing(editing) {
  if (editing !== isEditing) ask("edit", { editing });
  isEditing = editing;
}

function takeState(state) {
  const old = store.state;
  if (state.version !== old?.version) update({ pick: null, complaint: null });
  if (state.game?.game !== old?.game?.game) update({ dialog: null });
  const isNewlyIdle = !state.game && (store.offline || old.game);
  if (isNewlyIdle && !store.role.phone) loadLobby(state.settings);
  update({ state, offline: null });
}

function takeLevel({ loudness, hearing }) {
  // Ten of these come a second, too many to draw the whole page for.
  /** @type {NodeListOf<HTMLElement>} */
  const bars = document.querySelectorAll(".meter > *");
  for (const bar of bars) bar.style.scale = `${loudness} 1`;
  if (hearing !== store.hearing) update({ hearing });
}

function takeVisibility() {
  const { state, role } = store;
  // A hidden page lets the referee listen again, so its replay must stop.
  if (document.hidden) document.querySelector("audio")?.pause();
  // The phrase editor has a tab of its own, and may have changed the tables.
  else if (state && !state.game && !role.phone) loadLobby(state.settings);
  update();
}

watch(draw);
listenForKeys();
addEventListener("resize", fitAgain);
document.fonts.addEventListener("loadingdone", fitAgain);
document.addEventListener("visibilitychange", takeVisibility);
connect({
  open: () => (isEditing = false),
  state: takeState,
  role: (role) => update({ role }),
  level: takeLevel,
  voice: makeSound,
  hush,
});
update();
