// A line at the foot of the screen that says what was just done, and may offer to undo it.
import { h } from "../core/dom.js";
import { ignoreSecondTap } from "../core/taps.js";
import { button } from "./controls.js";

let shown = null;

export function announce(words, undo) {
  ignoreSecondTap();
  shown = { words, undo };
}

export function dismissNotice() {
  shown = null;
}

export function notice() {
  if (!shown) return null;
  const { words, undo } = shown;
  const takeBack = () => {
    ignoreSecondTap();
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
