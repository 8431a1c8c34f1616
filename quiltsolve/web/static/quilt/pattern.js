// Drawing an outline and pinning tiles in it.
import { h } from "../core/dom.js";
import { ask } from "../core/requests.js";
import { scratch } from "../core/screen.js";
import { button, faint, field, menu, row } from "../parts/controls.js";
import { changeWithUndo } from "../parts/notice.js";
import { strokes } from "../parts/strokes.js";
import { cellsIn, square, tileAt } from "./art.js";

/** @typedef {string[][]} Pattern rows of marks, as in a pattern file: "." is empty, "?" any tile, "C4", "C?" or "?4" */

const EMPTY = ".";
const ANY = "?";
const LONGEST_SIDE = 20;

const filled = (rows, columns, markAt) =>
  Array.from({ length: rows }, (_, down) =>
    Array.from({ length: columns }, (_, across) => markAt(down, across)),
  );

export const cellCount = (pattern) => pattern.flat().filter((mark) => mark !== EMPTY).length;

/** The request for a game on a question's tiles, which tells what they are. */
export const tilesOf = ({ goals, tiles }) => ask("quilt/new", { goals, tiles, seed: 0 });

const markOf = (colour, pip) => (colour === ANY && pip === ANY ? ANY : colour + pip);

/** The tile to draw for each mark that these stacks allow. */
function tilesByMark(stacks, pips) {
  const colours = [{ colour: ANY }, ...stacks];
  const entry = ({ colour, fill }, pip) => [markOf(colour, pip), { name: markOf(colour, pip), fill, pip }];
  return new Map(colours.flatMap((colour) => [ANY, ...pips].map((pip) => entry(colour, pip))));
}

/** A stroke lays its mark, or takes it away again if it began on a cell that has it. */
function painted(pattern, cells, mark) {
  if (!cells.length) return pattern;
  const first = pattern[cells[0][0]][cells[0][1]];
  let brush = mark;
  if (mark === ANY && first !== EMPTY) brush = EMPTY;
  else if (first === mark) brush = ANY;
  const touched = new Set(cells.map(String));
  return pattern.map((marks, down) =>
    marks.map((old, across) => (touched.has(`${down},${across}`) ? brush : old)),
  );
}

function grid(pattern, mark, tiles, set) {
  const shape = [pattern.length, pattern[0].length];
  const { stroke, cursor, attributes } = strokes("pattern", shape, (cells) =>
    set(painted(pattern, cells, mark)),
  );
  const shown = painted(pattern, stroke, mark);
  const cell = ([down, across]) => {
    const name = shown[down][across];
    if (name === EMPTY) return square([down, across], { class: "linen" });
    return tileAt([down, across], tiles.get(name) ?? { name });
  };
  const label = "The outline. Arrow keys move, and space paints";
  const frame = {
    class: "pattern paintable",
    viewBox: `0 0 ${shape[1]} ${shape[0]}`,
    style: `max-width: ${56 * shape[1]}px`,
  };
  return h(
    "svg",
    { ...attributes, ...frame, role: "img", "aria-label": label },
    cellsIn(shape).map(cell),
    cursor,
  );
}

/** @param {{get: () => object, set: (changes: object) => void}} form the question */
export function patternForm(form) {
  const { pattern } = form.get();
  const set = (drawn) => form.set({ pattern: drawn });
  const replace = (words, drawn) => () => changeWithUndo(words, form, { pattern: drawn });
  const { stacks = [], pips = [] } = tilesOf(form.get()).answer ?? {};
  if (!pattern) {
    const begin = () => set(filled(pips.length, stacks.length, () => ANY));
    return row(button("Draw an outline", stacks.length > 0 && begin));
  }
  const brush = scratch("brush", () => ({ colour: ANY, pip: ANY }));
  const colours = stacks.map(({ colour }) => colour);
  const pinMenu = (label, key, values) => {
    const choose = (value) => Object.assign(brush, { [key]: value });
    return menu(label, [ANY, ...values], brush[key], choose, (value) => (value === ANY ? "any" : value));
  };
  const resize = (rows, columns) => {
    const resized = filled(rows, columns, (down, across) => pattern[down]?.[across] ?? EMPTY);
    if (cellCount(resized) < cellCount(pattern)) replace("The grid is smaller.", resized)();
    else set(resized);
  };
  const side = (label, value, change) => {
    const read = ({ target }) => target.value && target.reportValidity() && change(Number(target.value));
    return field(label, { type: "number", min: 1, max: LONGEST_SIDE, value, onchange: read });
  };
  const tally = `${cellCount(pattern)} cells for ${stacks.length * pips.length} tiles.`;
  return [
    row(
      side("Rows", pattern.length, (rows) => resize(rows, pattern[0].length)),
      side("Columns", pattern[0].length, (columns) => resize(pattern.length, columns)),
    ),
    row(pinMenu("Pin colour", "colour", colours), pinMenu("Pin pips", "pip", pips)),
    grid(pattern, markOf(brush.colour, brush.pip), tilesByMark(stacks, pips), set),
    faint(`${tally} Tap or drag to add and remove cells. Choose a colour or pips to pin them.`),
    row(
      button(
        "Clear",
        replace(
          "The outline is cleared.",
          filled(pattern.length, pattern[0].length, () => EMPTY),
        ),
      ),
      button("No outline", replace("The outline is removed.", null)),
    ),
  ];
}
