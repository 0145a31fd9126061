// All that the page knows. Views read it, and `update` has them drawn again.

export const store = {
  /** The server's state, which always arrives whole. */
  state: null,
  role: { phone: true, sound: false },
  /** Why there is no connection, or null while there is one. */
  offline: "Finding the table…",
  hearing: false,
  /**
   * The open dialog: a function that describes it. It may have `closed`, `needsNoGame`, and
   * `edits`, which is its title if it holds play.
   */
  dialog: null,
  /** A refused click: its `text`, and perhaps a move to `insist` on. */
  complaint: null,
  /** The number of a ruling that has been on show long enough. */
  lapsed: null,
  /** A move that takes several clicks, as far as it has got. */
  pick: null,
  /** What is wrong with this browser's microphone. */
  microphoneTrouble: null,
};

const watchers = [];
let isDue = false;

export function watch(watcher) {
  watchers.push(watcher);
}

export function update(changes = {}) {
  Object.assign(store, changes);
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    for (const watcher of watchers) watcher();
  });
}
