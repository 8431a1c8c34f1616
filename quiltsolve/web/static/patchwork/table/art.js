// Pictures of patches, quilts and the time track. On a quilt, one unit is one cell.
import { h } from "../../core/dom.js";
import { facts } from "../../core/facts.js";
import { button } from "../../parts/controls.js";
import { ARROWS } from "../../parts/strokes.js";
import { COLUMNS, cellsOfMove, cellsOfRows, extent, LEATHER, nameOfPatch, patchOf, SIDE } from "./moves.js";

/** The path round the cells, `inset` inside them: a line for each side that no other cell shares. */
function outline(cells, inset) {
  const covered = new Set(cells.map(String));
  const has = (row, column) => covered.has(`${row},${column}`);
  const side = ([row, column], [down, across]) => {
    if (has(row + down, column + across)) return "";
    const end = (way) => {
      const [alongRow, alongColumn] = [way * Math.abs(across), way * Math.abs(down)];
      let reach = 0.5; // the side goes straight on in the next cell
      if (!has(row + alongRow, column + alongColumn))
        reach -= inset; // an outer corner
      else if (has(row + alongRow + down, column + alongColumn + across)) reach += inset; // an inner one
      const x = column + 0.5 + across * (0.5 - inset) + alongColumn * reach;
      const y = row + 0.5 + down * (0.5 - inset) + alongRow * reach;
      return `${x} ${y}`;
    };
    return `M${end(-1)}L${end(1)}`;
  };
  return cells.flatMap((cell) => Object.values(ARROWS).map((step) => side(cell, step))).join("");
}

const sewnButton = ([row, column]) => [
  h("circle", { class: "sewn-button", cx: column + 0.5, cy: row + 0.5, r: 0.23 }),
  [0.43, 0.57].map((x) => h("circle", { class: "hole", cx: column + x, cy: row + 0.5, r: 0.035 })),
];

export function piece(cells, colour, income = 0, style = "") {
  return h(
    "g",
    { class: style },
    h("path", {
      class: "cloth",
      d: cells.map(([row, column]) => `M${column} ${row}h1v1h-1z`).join(""),
      fill: colour,
    }),
    h("path", { class: "thread", d: outline(cells, 0.14) }),
    h("path", { class: "seam", d: outline(cells, 0) }),
    cells.slice(0, income).map(sewnButton),
  );
}

/** What a move sews, if anything. */
export function pieceOfMove(move, style) {
  const patch = patchOf(move);
  return patch && piece(cellsOfMove(move), patch.colour, patch.income, style);
}

/** A small picture of a patch. For none, it is the arrow of an advance. */
export function thumbnail(patch) {
  const picture = (viewBox, content) =>
    h("svg", { class: "thumbnail", viewBox, "aria-hidden": true }, content);
  if (!patch) return picture("0 0 24 24", h("path", { class: "arrow", d: "M6 7l5 5-5 5M13 7l5 5-5 5" }));
  const cells = cellsOfRows(patch.shape);
  const [left, top] = [1, 0].map((axis) => extent(cells, axis) / 2 - 2.6);
  return picture(`${left} ${top} 5.2 5.2`, piece(cells, patch.colour, patch.income));
}

export function moveLine(move, title, details) {
  return h(
    "div",
    { class: "move-line" },
    thumbnail(patchOf(move)),
    h("div", {}, h("b", {}, title), h("small", {}, details)),
  );
}

/** A patch with its price tag, which like the printed one shows a button and an hourglass. */
export function patchButton(patch, onclick, attributes = {}, badge = null) {
  const icon = (shape) => h("svg", { viewBox: "0 0 10 10", "aria-hidden": true }, shape);
  const tag = h(
    "span",
    { class: "price" },
    icon(h("circle", { cx: 5, cy: 5, r: 3.6 })),
    patch.cost,
    icon(h("path", { d: "M2 1h6L2 9h6z" })),
    patch.time,
  );
  const face = [
    thumbnail(patch),
    patch !== LEATHER && [h("b", {}, patch.id), tag],
    badge && h("em", {}, badge),
  ];
  const title = `Cost ${patch.cost}, time ${patch.time}, income ${patch.income}`;
  return button(face, onclick, { class: "patch", "aria-label": nameOfPatch(patch), title, ...attributes });
}

export function board(attributes, ...layers) {
  const lines = [...Array(SIDE).keys()];
  return h(
    "svg",
    { viewBox: "-0.5 -0.5 9.65 9.65", role: "img", ...attributes, class: ["board", attributes.class] },
    h("rect", { class: "linen", width: SIDE, height: SIDE, rx: 0.1 }),
    h("path", { class: "weave", d: lines.map((at) => `M${at} 0v${SIDE}M0 ${at}h${SIDE}`).join("") }),
    lines.map((at) => h("text", { x: at + 0.5, y: -0.27 }, COLUMNS[at])),
    lines.map((at) => h("text", { x: -0.27, y: at + 0.5 }, at + 1)),
    layers,
  );
}

export function track({ players, leather }) {
  const x = (space) => `${(100 * space) / facts.track.last}%`;
  const token = ({ time }, seat) => {
    const y = seat ? 39 : 11;
    return h(
      "g",
      { class: `token seat${seat}` },
      h("circle", { cx: x(time), cy: y, r: 10.5 }),
      h("text", { x: x(time), y }, time),
    );
  };
  return h(
    "svg",
    {
      class: "track",
      role: "img",
      "aria-label": `Time track: spaces ${players.map(({ time }) => time).join(" and ")}`,
    },
    h("line", { x2: "100%", y1: 25, y2: 25 }),
    facts.track.income.map((space) => h("circle", { class: "payday", cx: x(space), cy: 25, r: 4.5 })),
    players.map(token),
    leather.map((space) => h("rect", { x: x(space), y: 20.5, width: 9, height: 9, fill: LEATHER.colour })),
  );
}
