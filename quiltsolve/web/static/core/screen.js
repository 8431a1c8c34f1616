// The page is drawn afresh from the store after every change. This module holds what lasts between drawings.

let draw = () => {};
let isDue = false;

/** @type {Map<string, {value: any, dispose?: (value: any) => void}>} */
const kept = new Map();
const used = new Set();
/** @type {Map<string, (event: KeyboardEvent) => void>} */
const keys = new Map();

export function startDrawing(drawPage) {
  draw = drawPage;
  redraw();
}

/** Draw the page once the code that is running now has finished. */
export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    used.clear();
    keys.clear();
    draw();
    for (const [name, { value, dispose }] of kept) {
      if (used.has(name)) continue;
      kept.delete(name);
      dispose?.(value);
    }
  });
}

/**
 * A value that lasts for as long as each drawing asks for it. A name that includes the position thus gives
 * state, such as the patch in hand, that cannot leak into another position.
 * @template T
 * @param {any} name anything that JSON can write
 * @param {() => T} [create]
 * @param {(value: T) => void} [dispose]
 * @returns {T}
 */
export function scratch(name, create = () => ({}), dispose = undefined) {
  const key = JSON.stringify(name);
  if (!kept.has(key)) kept.set(key, { value: create(), dispose });
  used.add(key);
  return kept.get(key).value;
}

/** Bind keys until the next drawing. Each is named as in `KeyboardEvent.key`, with letters in lower case. */
export function shortcuts(actions) {
  for (const [key, action] of Object.entries(actions)) {
    if (action) keys.set(key, action);
  }
}

document.addEventListener("visibilitychange", redraw);

addEventListener("keydown", (event) => {
  const key = event.key?.length === 1 ? event.key.toLowerCase() : event.key;
  if (!keys.has(key) || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input, select, textarea")) return;
  if (key === "Enter" && event.target.matches("a, summary, button:not(.patch)")) return;
  event.preventDefault();
  // Only arrows repeat: a key that is held too long must not make a second move.
  if (!event.repeat || key.startsWith("Arrow")) keys.get(key)(event);
  redraw();
});
