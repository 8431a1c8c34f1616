// The first player's win chance through a reviewed game. A tap goes to that position.
import { h } from "../../core/dom.js";
import { sharedPath } from "../../core/tree.js";
import { goToReviewed, MARK_STYLES } from "./review.js";

const SNAP_PIXELS = 12; // a tap this near to a fault means that fault

/** @param {import("../table/position.js").Position} position */
export function chanceGraph({ game, names }) {
  const { line, moves, start_chance } = game.review;
  // A point for each position, by the number of moves made. A fault is marked where it was about to be made.
  const chances = new Map([
    [0, start_chance ?? 0.5],
    ...moves.map(({ number, win_chance }) => [number, win_chance]),
  ]);
  const x = (count) => (100 * count) / line.length;
  const y = (count) => 100 * (1 - (chances.get(count) ?? 0.5));
  const faults = moves.filter(({ mark }) => mark);

  const tap = ({ clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    const tapped = (line.length * (clientX - left)) / width;
    const pixelsTo = (count) => (Math.abs(count - tapped) * width) / line.length;
    const [nearest] = faults.map(({ number }) => number - 1).sort((a, b) => pixelsTo(a) - pixelsTo(b));
    goToReviewed(game, pixelsTo(nearest) < SNAP_PIXELS ? nearest : Math.max(0, Math.round(tapped)));
    scrollTo(0, 0);
  };

  const points = [...chances.keys()].map((count) => `${x(count)},${y(count)}`).join(" ");
  const here = `${x(sharedPath(line, game.at).length)}%`;
  const dot = ({ number, mark }) =>
    h("circle", { class: MARK_STYLES[mark], cx: `${x(number - 1)}%`, cy: `${y(number - 1)}%`, r: 4.5 });
  return h(
    "svg",
    { class: "graph", role: "img", "aria-label": "Win chance by move", onclick: tap },
    h(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      h("rect", { class: "seat1", width: 100, height: 100 }),
      h("polygon", { class: "seat0", points: `0,100 ${points} 100,100` }),
      h("path", { class: "even", d: "M0 50h100" }),
      h("polyline", { points }),
    ),
    h("text", { class: "seat1", x: 6, y: 10 }, names[1]),
    h("text", { class: "seat0", x: 6, y: "100%", dy: -10 }, names[0]),
    h("line", { class: "here", x1: here, x2: here, y2: "100%" }),
    faults.map(dot),
  );
}
