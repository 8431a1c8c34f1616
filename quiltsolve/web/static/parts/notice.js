// A line above the view that says what was just done, and may offer to undo it. It goes by itself.
import { h } from "../core/dom.js";
import { redraw } from "../core/screen.js";
import { ignoreSecondTap } from "../core/taps.js";
import { button } from "./controls.js";

const SHOWN_MS = 4000;
const SHOWN_WITH_UNDO_MS = 10_000;

let shown = null;
let timer;

/** @param {() => boolean} [holds] whether `undo` would still undo that one action and nothing else */
export function announce(words, undo, holds = () => true) {
  ignoreSecondTap();
  shown = { words, undo, holds };
  clearTimeout(timer);
  const expire = () => {
    dismissNotice();
    redraw();
  };
  timer = setTimeout(expire, undo ? SHOWN_WITH_UNDO_MS : SHOWN_MS);
}

/** Change some fields of a form. Undo restores just those, and is offered until one of them changes again. */
export function changeWithUndo(words, { get, set }, changes) {
  const fields = () => Object.fromEntries(Object.keys(changes).map((key) => [key, get()[key]]));
  const before = fields();
  set(changes);
  const after = JSON.stringify(fields());
  announce(
    words,
    () => set(before),
    () => JSON.stringify(fields()) === after,
  );
}

export function dismissNotice() {
  shown = null;
}

export function notice() {
  if (!shown?.holds()) return null;
  const { words, undo } = shown;
  const takeBack = () => {
    dismissNotice();
    undo();
  };
  const close = button("×", dismissNotice, { "aria-label": "Close" });
  return h(
    "div",
    { class: "notice", role: "status" },
    h("p", {}, words),
    undo && button("Undo", takeBack),
    close,
  );
}
