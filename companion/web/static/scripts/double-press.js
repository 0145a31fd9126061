// One press is one move: the second half of a double click or tap presses nothing.

// Most double clicks take under 200 ms, and looking at what the first press did takes over 400.
const DOUBLE_PRESS_MS = 400;
const SAME_SPOT_PX = 16;

let last = null;

/** A button with `data-repeats`, such as Undo, is meant to be pressed again and again. */
export function ignoreDoublePresses() {
  addEventListener("click", judge, { capture: true });
}

function judge(event) {
  const isByKey = event.detail === 0;
  if (isByKey) return;
  const press = {
    button: event.target.closest("button"),
    time: event.timeStamp,
    x: event.clientX,
    y: event.clientY,
  };
  if (last && isSecondHalf(press)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    last = press.button?.matches(":not([aria-disabled=true])") ? press : null;
  }
}

function isSecondHalf({ button, time, x, y }) {
  if (time - last.time >= DOUBLE_PRESS_MS) return false;
  if (button === last.button) return !button.hasAttribute("data-repeats");
  return Math.hypot(x - last.x, y - last.y) < SAME_SPOT_PX;
}
