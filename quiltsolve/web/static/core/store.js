// What outlasts a reload. Nothing is copied out of the browser's storage for longer than one drawing or one
// change, so a tab never writes an old state over another tab's newer one.
import { redraw } from "./screen.js";

const PREFIX = "quiltsolve.";

/** What the browser would not store, because its storage is full or switched off. */
const unsaved = new Map();

export const hasUnsaved = () => unsaved.size > 0;

/** The value stored under a name, or null. */
export function read(name) {
  try {
    return JSON.parse(unsaved.get(name) ?? localStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

export function write(name, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(PREFIX + name, text);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, text);
  }
  redraw();
}

export function erase(name) {
  unsaved.delete(name);
  if (storedNames().includes(name)) localStorage.removeItem(PREFIX + name);
  redraw();
}

function storedNames() {
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return ours.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

export const names = () => [...new Set([...storedNames(), ...unsaved.keys()])];

/** A stored form: `get()` gives its fields, and `set(changes)` changes some of them. */
export function storedForm(name, defaults) {
  const get = () => ({ ...defaults, ...read(name) });
  return { get, set: (changes) => write(name, { ...get(), ...changes }) };
}

addEventListener("storage", redraw);
addEventListener("beforeunload", (event) => {
  if (hasUnsaved()) event.preventDefault();
});
