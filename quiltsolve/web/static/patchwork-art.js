// Pictures of patches, quilts, the track and the review. One unit is one cell.
import { h, s } from "./dom.js";

export const SIDE = 9;
export const LEATHER = { id: "leather", shape: ["#"], colour: "#c69c6d", income: 0 };
const STEPS = [[-1, 0], [1, 0], [0, -1], [0, 1]];

export const cellsOf = (rows) => rows.flatMap((row, r) => [...row].flatMap((mark, c) => (mark === "#" ? [[r, c]] : [])));
export const cellsOfMove = (move) => (move.split(":")[1]?.split(",") ?? []).map((name) => [name[1] - 1, name.charCodeAt(0) - 97]);
export const extent = (cells, axis) => Math.max(...cells.map((cell) => cell[axis])) + 1;

/** The outline of the cells, drawn `inset` inside them. */
function outline(cells, inset) {
  const covered = new Set(cells.map(String));
  const has = (r, c) => covered.has(`${r},${c}`);
  return cells.flatMap(([r, c]) => STEPS.filter(([dr, dc]) => !has(r + dr, c + dc)).map(([dr, dc]) => {
    const ends = [-1, 1].map((way) => {
      const [ar, ac] = [way * Math.abs(dc), way * Math.abs(dr)];
      const reach = 0.5 + (!has(r + ar, c + ac) ? -inset : has(r + ar + dr, c + ac + dc) ? inset : 0);
      return `${c + 0.5 + dc * (0.5 - inset) + ac * reach} ${r + 0.5 + dr * (0.5 - inset) + ar * reach}`;
    });
    return `M${ends.join("L")}`;
  })).join("");
}

export function piece(cells, colour, income = 0, kind = "") {
  const buttons = cells.slice(0, income).map(([r, c]) => [
    s("circle", { cx: c + 0.5, cy: r + 0.5, r: 0.23, fill: "#fffaf0", stroke: "#221f29", "stroke-width": 0.04 }),
    [-0.07, 0.07].map((dx) => s("circle", { cx: c + 0.5 + dx, cy: r + 0.5, r: 0.035, fill: "#221f29" })),
  ]);
  return s("g", { class: kind },
    s("path", { class: "cloth", d: cells.map(([r, c]) => `M${c} ${r}h1v1h-1z`).join(""), fill: colour }),
    s("path", { class: "thread", d: outline(cells, 0.14) }),
    s("path", { class: "seam", d: outline(cells, 0) }),
    buttons);
}

export function thumbnail(patch) {
  const cells = cellsOf(patch.shape);
  const box = `${extent(cells, 1) / 2 - 2.6} ${extent(cells, 0) / 2 - 2.6} 5.2 5.2`;
  return s("svg", { viewBox: box, "aria-hidden": "true" }, piece(cells, patch.colour, patch.income));
}

export const patchButton = (patch, onclick, attributes, badge) =>
  h("button", { type: "button", class: "patch", "aria-label": `Patch ${patch.id}`, onclick, ...attributes },
    h("b", {}, patch.id), badge && h("em", {}, badge), thumbnail(patch), h("small", {}, `cost ${patch.cost}, time ${patch.time}`));

export function board(label, ...layers) {
  const lines = Array.from({ length: SIDE }, (_, at) => at);
  return s("svg", { class: "board", viewBox: "-0.5 -0.5 9.65 9.65", role: "img", "aria-label": label, "font-size": 0.3 },
    s("rect", { class: "linen", width: SIDE, height: SIDE, rx: 0.1 }),
    s("path", { class: "weave", d: lines.slice(1).map((at) => `M${at} 0v9M0 ${at}h9`).join("") }),
    lines.map((at) => [s("text", { x: at + 0.5, y: -0.27 }, "abcdefghi"[at]), s("text", { x: -0.27, y: at + 0.5 }, at + 1)]),
    layers);
}

/** Where a pointer is on a board, as a fractional row and column. */
export function pointAt(svg, event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  return [y, x];
}

export function track({ last, income }, view, width) {
  const x = (space) => 14 + ((width - 28) * space) / last;
  return s("svg", { class: "track", viewBox: `0 0 ${width} 54`, role: "img", "aria-label": "Time track", "font-size": 11 },
    s("path", { d: `M${x(0)} 27H${x(last)}`, stroke: "var(--line)", "stroke-width": 5, "stroke-linecap": "round" }),
    income.map((space) => s("circle", { cx: x(space), cy: 27, r: 4.5, fill: "var(--card)", stroke: "currentColor", "stroke-width": 1.5 })),
    view.leather.map((space) => s("rect", { x: x(space) - 4.5, y: 22.5, width: 9, height: 9, fill: LEATHER.colour })),
    view.players.map(({ time }, seat) => s("g", { transform: `translate(${x(time)} ${seat ? 43 : 11})`, color: "var(--card)" },
      s("circle", { r: 10.5, fill: `var(--seat${seat})` }), s("text", { "font-weight": 700 }, time))));
}

export function chanceGraph({ moves, turning_points: turning }, width) {
  const at = (remark) => [44 + ((width - 60) * (remark.number - 1)) / Math.max(moves.length - 1, 1), 14 + 130 * (1 - remark.win_chance)];
  return s("svg", { class: "graph", viewBox: `0 0 ${width} 160`, role: "img", "aria-label": "Win chance by move", "font-size": 11 },
    [100, 50, 0].map((share, line) => [
      s("path", { d: `M44 ${14 + 65 * line}H${width - 16}`, stroke: "var(--line)" }), s("text", { x: 16, y: 14 + 65 * line }, `${share}%`)]),
    s("polyline", { points: moves.map(at).join(" "), fill: "none", stroke: "var(--seat0)", "stroke-width": 2.5 }),
    turning.map((number) => s("g", { transform: `translate(${at(moves[number - 1])})`, color: "var(--card)" },
      s("circle", { r: 10, fill: "var(--bad)" }), s("text", { "font-weight": 700 }, number))));
}
