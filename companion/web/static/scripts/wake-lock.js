// Nobody touches the laptop during a spoken game, so its screen would go dark.

let lock = null;

export async function keepAwake(wanted) {
  if (!wanted || document.hidden) {
    const held = lock;
    lock = null;
    (await held)?.release();
  } else if (!lock && navigator.wakeLock) {
    // A laptop that is saving its battery may refuse, and that is its right.
    lock = navigator.wakeLock.request("screen").catch(() => null);
  }
}
