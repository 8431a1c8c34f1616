// Pictures of tiles and quilts, and the form that both quilt views share. One unit is one cell.
import { h, menu, s, tick } from "./dom.js";

const MAX_CELL_PIXELS = 72;
const MIN_CELL_PIXELS = 24;
const [L, M, R] = [-0.2, 0, 0.2];
const CORNERS = [[L, L], [R, R], [L, R], [R, L]];
const DOTS = [[], [[M, M]], CORNERS.slice(0, 2), [...CORNERS.slice(0, 2), [M, M]], CORNERS, [...CORNERS, [M, M]], [...CORNERS, [L, M], [R, M]]];

export const colourOf = (name) => name.match(/^\D+/)[0];

function tile(name, fills, row = 0, column = 0) {
  const dots = DOTS[name.slice(colourOf(name).length)] ?? [];
  return s("g", { class: "tile", transform: `translate(${column + 0.5} ${row + 0.5})` },
    s("rect", { x: -0.42, y: -0.42, width: 0.84, height: 0.84, rx: 0.14, fill: fills[colourOf(name)], stroke: "#221f29", "stroke-width": 0.025 }),
    dots.map(([x, y]) => s("circle", { cx: x * 1.2, cy: y * 1.2, r: 0.085, fill: "#fff", "fill-opacity": 0.6 })),
    s("text", { class: "ink", "font-size": name.length > 2 ? 0.26 : 0.36 }, name));
}

export const loneTile = (name, fills) => s("svg", { viewBox: "0 0 1 1", "aria-hidden": "true" }, tile(name, fills));

function argumentBoard({ shape: [rows, columns], marked, tour, shaded }) {
  const cells = Array.from({ length: rows * columns }, (_, at) => [Math.floor(at / columns), at % columns]);
  return [
    cells.map(([r, c]) => s("rect", { x: c + 0.04, y: r + 0.04, width: 0.92, height: 0.92, rx: 0.1,
      fill: shaded && (r + c) % 2 ? "var(--shade)" : "var(--linen)" })),
    marked.map(([r, c]) => s("text", { x: c + 0.5, y: r + 0.5, "font-size": 0.6, color: "var(--bad)" }, "\u2605")),
    tour.length > 0 && s("polygon", { points: tour.map(([r, c]) => [c + 0.5, r + 0.5]).join(" "), fill: "none", stroke: "var(--bad)", "stroke-width": 0.08 }),
  ];
}

/** The first `count` tiles of a drawing with their stitches, or else the board of its argument. */
export function quilt(drawing, fills, { count = Infinity, margin = 0, extra = [] } = {}) {
  const shown = drawing.tiles.slice(0, count);
  const laid = new Set(shown.map(([r, c]) => `${r},${c}`));
  const [rows, columns] = drawing.shape.map((side) => Math.max(side, 1) + 2 * margin);
  const svg = s("svg", { class: "quilt", viewBox: `${-margin} ${-margin} ${columns} ${rows}`, role: "group", "aria-label": "The quilt" },
    !drawing.tiles.length && argumentBoard(drawing),
    drawing.stitches.filter((pair) => pair.every((cell) => laid.has(String(cell)))).map(([a, b]) =>
      s("line", { class: "stitch", x1: a[1] + 0.5, y1: a[0] + 0.5, x2: b[1] + 0.5, y2: b[0] + 0.5 })),
    shown.map(([r, c, name]) => tile(name, fills, r, c)), extra);
  svg.style.maxWidth = `${columns * (drawing.tiles.length || margin ? MAX_CELL_PIXELS : MAX_CELL_PIXELS / 2)}px`;
  svg.style.minWidth = `${columns * MIN_CELL_PIXELS}px`;
  return h("div", { class: "scroll" }, svg);
}

/** Controls that edit `question` in place, and then call `changed`. */
export function questionForm(question, facts, changed) {
  const set = (key) => (value) => { question[key] = value; changed(); };
  const text = (key, label, placeholder) => h("label", {}, label, h("input", {
    type: "text", "aria-label": label, value: question[key], placeholder, onchange: (event) => set(key)(event.target.value.trim() || null),
  }));
  return [
    h("h3", {}, "Achievements"),
    h("div", { class: "ticks" }, Object.entries(facts.achievements).map(([name, summary]) => tick(
      name, question.goals.includes(name), (on) => set("goals")([...question.goals.filter((goal) => goal !== name), ...(on ? [name] : [])]),
      h("span", {}, name, h("small", {}, summary))))),
    h("h3", {}, "Reading of the rules"),
    h("div", { class: "row" },
      menu("A tile must match", { one: "one neighbour", all: "all neighbours" }, question.neighbours, set("neighbours")),
      tick("Pips wrap round", question.wrap, set("wrap")), tick("Corners touch", question.corners, set("corners"))),
    h("div", { class: "row" }, text("tiles", "Tiles", "nestortiles"), text("shape", "Shape", "any")),
    h("small", {}, "Tiles: nestortiles, piecepack, or colours x pips such as 4x6. Shape: rows x columns."),
  ];
}

export const plainQuestion = () => ({ goals: [], neighbours: "one", wrap: false, corners: false, tiles: null, shape: null });
export const toneOf = ({ good }) => (good === null ? "" : good ? "good" : "bad");
