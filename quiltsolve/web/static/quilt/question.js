// The form that asking a question and dealing a solitaire share: achievements, reading, tiles and shape.
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { field, menu, row, tick } from "../parts/controls.js";

/** @typedef {{goals: string[], neighbours: string, wrap: boolean, corners: boolean, tiles: ?string, shape: ?string}} Question */

/** @type {Question} */
export const PLAIN_WIN = {
  goals: [],
  neighbours: "one",
  wrap: false,
  corners: false,
  tiles: null,
  shape: null,
};

/** How long a question must stay unchanged before it is sent. */
export const TYPING_MS = 250;

const NEIGHBOURS = { one: "one neighbour", all: "all neighbours" };

export const toggled = (list, item, isIn) => [
  ...list.filter((each) => each !== item),
  ...(isIn ? [item] : []),
];

/** It reports each key. To wait for the focus to leave would change the page under the tap that takes it. */
export function textField(label, placeholder, value, onchange) {
  const read = ({ target }) => onchange(target.value.trim() || null);
  return field(label, { type: "text", value, placeholder, autocapitalize: "none", oninput: read });
}

/** @param {(changes: Partial<Question>) => void} set */
export function questionForm(question, set) {
  const achievement = ([name, summary]) =>
    tick(
      name,
      question.goals.includes(name),
      (on) => set({ goals: toggled(question.goals, name, on) }),
      h("span", {}, name, h("small", {}, summary)),
    );
  const match = (neighbours) => set({ neighbours });
  return [
    h("h3", {}, "Achievements"),
    h("div", { class: "ticks" }, Object.entries(facts.achievements).map(achievement)),
    h("h3", {}, "Reading of the rules"),
    row(
      menu(
        "A tile must match",
        Object.keys(NEIGHBOURS),
        question.neighbours,
        match,
        (each) => NEIGHBOURS[each],
      ),
      tick("Pips wrap round", question.wrap, (wrap) => set({ wrap })),
      tick("Corners touch", question.corners, (corners) => set({ corners })),
    ),
    row(
      textField("Tiles", "nestortiles", question.tiles, (tiles) => set({ tiles })),
      textField("Shape", "any", question.shape, (shape) => set({ shape })),
    ),
    h(
      "small",
      {},
      "Tiles: nestortiles, piecepack, or colours x pips such as 4x6. Shape: a full rectangle, as rows x columns.",
    ),
  ];
}

const LABELS = {
  tiles: "Tiles",
  shape: "Shape",
  within: "Fits within",
  pattern: "Outline",
  goals: "Achievements",
  conditions: "Conditions",
};

/** Why the server refused a question, headed by the part of the form that is at fault. */
export function refusalOfQuestion({ kind, field: key, error }) {
  if (kind === "square-sizes") return "One quilt cannot be both a small and a large square. Untick one.";
  if (kind === "too-many-shapes")
    return "There are too many shapes to go through. Give a shape or a box to fit within, or draw an outline.";
  if (kind === "tile-count" && key === "pattern")
    return "The outline needs exactly one cell for each tile. Add or remove cells, or change the tiles.";
  return Object.hasOwn(LABELS, key) ? `${LABELS[key]}: ${error}.` : undefined;
}
