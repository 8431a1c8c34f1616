// Pictures of tiles and quilts. One unit is one cell.
import { h } from "../core/dom.js";
import { button } from "../parts/controls.js";
import { inFormWords } from "./conditions.js";

/**
 * @typedef {{name: string, fill: string, pip: number | null}} Tile
 * @typedef {object} Drawing a picture as the server describes it; cells are [row, column]
 * @property {[number, number]} shape
 * @property {[row: number, column: number, name: string, fill: string, pip: number][]} tiles in stitching order
 * @property {Drawing["tiles"]} pattern the cells of a drawn outline; a pin may lack its fill or its pips
 * @property {number[][][]} marked_groups the lines of the conditions that clash
 * @property {number[][][]} stitches pairs of cells
 * @property {number[][]} marked the cells that an argument is about
 * @property {number[][]} tour
 * @property {boolean} shaded
 * @property {Drawing | null} sequel a second picture, such as of the nearest reading that allows a layout
 */

const [NARROWEST_CELL, WIDEST_CELL] = [24, 64]; // pixels
const UNPINNED_FILL = "#cfc9d9";
const [LOW, MIDDLE, HIGH] = [-0.25, 0, 0.25];
const CENTRE = [MIDDLE, MIDDLE];
const DIAGONAL = [
  [LOW, LOW],
  [HIGH, HIGH],
];
const CORNERS = [...DIAGONAL, [LOW, HIGH], [HIGH, LOW]];
const DOTS = [
  [],
  [CENTRE],
  DIAGONAL,
  [...DIAGONAL, CENTRE],
  CORNERS,
  [...CORNERS, CENTRE],
  [...CORNERS, [LOW, MIDDLE], [HIGH, MIDDLE]],
];

/** @param {Tile} tile */
export function tileAt([row, column], { name, fill, pip }) {
  return h(
    "g",
    { class: "tile", transform: `translate(${column + 0.5} ${row + 0.5})` },
    h("rect", { x: -0.42, y: -0.42, width: 0.84, height: 0.84, rx: 0.14, fill: fill ?? UNPINNED_FILL }),
    DOTS[pip]?.map(([cx, cy]) => h("circle", { cx, cy, r: 0.085 })),
    h("text", { "font-size": Math.min(0.36, 1.1 / name.length) }, name),
  );
}

/** @param {Tile} tile */
export function tileButton(tile, onclick, attributes = {}, note = null) {
  const picture = h("svg", { viewBox: "0 0 1 1", "aria-hidden": true }, tileAt([0, 0], tile));
  return button([picture, note && h("small", {}, note)], onclick, { "aria-label": tile.name, ...attributes });
}

export const cellsIn = ([rows, columns]) =>
  Array.from({ length: rows * columns }, (_, index) => [Math.floor(index / columns), index % columns]);

export const square = ([row, column], attributes) =>
  h("rect", { x: column + 0.06, y: row + 0.06, width: 0.88, height: 0.88, rx: 0.12, ...attributes });

/** What an argument points at, drawn over a bare board or over a pattern's cells. */
function argumentMarks({ shape, pattern, shaded, tour, marked }) {
  const cells = pattern.length ? pattern : cellsIn(shape);
  const dark = shaded ? cells.filter(([row, column]) => (row + column) % 2 === 1) : [];
  const points = tour.map(([row, column]) => [column + 0.5, row + 0.5]).join(" ");
  const star = ([row, column]) => h("text", { class: "star", x: column + 0.5, y: row + 0.5 }, "★");
  const ringAndStar = ([row, column]) => [
    square([row, column], { class: "clash" }),
    h("text", { class: "star small", x: column + 0.76, y: row + 0.24 }, "★"),
  ];
  return [
    dark.map((cell) => square(cell, { class: "shade" })),
    h("polygon", { class: "tour", points }),
    marked.map(pattern.length ? ringAndStar : star),
  ];
}

/**
 * A quilt that fits the page's width if its cells stay wide enough to read, and else scrolls.
 * @param {Drawing} drawing
 * @param {object} options `count` tiles are shown, with a `margin` of empty cells, and `extra` drawn on top
 */
export function quilt(drawing, { count = Infinity, margin = 0, extra, drawn, onclick } = {}) {
  const shown = drawing.tiles.length ? drawing.tiles.slice(0, count) : drawing.pattern;
  const laid = new Set(shown.map(([row, column]) => `${row},${column}`));
  const [rows, columns] = drawing.shape.map((side) => Math.max(side, 1) + 2 * margin);
  const stitch = ([from, to]) =>
    h("line", { class: "stitch", x1: from[1] + 0.5, y1: from[0] + 0.5, x2: to[1] + 0.5, y2: to[0] + 0.5 });
  const picture = h(
    "svg",
    {
      class: "quilt",
      onclick,
      viewBox: `${-margin} ${-margin} ${columns} ${rows}`,
      style: `min-width: ${columns * NARROWEST_CELL}px; max-width: min(${columns * WIDEST_CELL}px, ${columns / rows} * var(--quilt-height))`,
      role: "group",
      "aria-label": "The quilt",
    },
    !shown.length && cellsIn(drawing.shape).map((cell) => square(cell, { class: "linen" })),
    drawing.marked_groups
      .flat()
      .map(([row, column]) => h("rect", { class: "clashing", x: column, y: row, width: 1, height: 1 })),
    drawing.stitches.filter((pair) => pair.every((cell) => laid.has(String(cell)))).map(stitch),
    shown.map(([row, column, name, fill, pip]) => tileAt([row, column], { name, fill, pip })),
    !drawing.tiles.length && argumentMarks(drawing),
    extra,
  );
  return h("div", { class: "scroll", drawn }, picture);
}

export function verdictOf({ verdict, good, subject, setting }) {
  const tone = { true: "good", false: "bad" }[good];
  return h(
    "div",
    {},
    h("h2", {}, h("span", { class: tone }, verdict), `: ${inFormWords(subject)}`),
    h("small", {}, setting),
  );
}
