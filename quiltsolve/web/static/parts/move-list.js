// A game's tree of moves: the numbered list, and the buttons and keys that step through it.
import { h } from "../core/dom.js";
import { deleteMove, goTo, shownLine } from "../core/games.js";
import { shortcuts } from "../core/screen.js";
import { movesAfter, sharedPath, startsWith } from "../core/tree.js";
import { button, card, faint } from "./controls.js";
import { announce } from "./notice.js";

/** @typedef {import("../core/games.js").Game} Game */

/** Scroll the list, and not the page, whenever another move becomes the present one. */
function keepInView(list, path) {
  const sight = `${list.clientHeight} ${path}`;
  if (list.dataset.sight === sight) return;
  list.dataset.sight = sight;
  const present = list.querySelector("[aria-current=true]");
  list.scrollTop = present ? present.offsetTop - (list.clientHeight - present.offsetHeight) / 2 : 0;
}

/**
 * @param {Game} game
 * @param {(path: string[]) => {name: string, face: any, style?: string}} describe the last move of a path:
 *   its name in words, what its button shows, and its class
 */
export function moveList(game, describe) {
  const entry = (path) => {
    const { name, face, style } = describe(path);
    return button([h("small", {}, path.length), face], () => goTo(game.id, path), {
      class: ["move", style],
      title: name,
      "aria-label": `Move ${path.length}: ${name}`,
      "aria-current": path.length === game.at.length && startsWith(game.at, path),
    });
  };
  const after = (path) => {
    const [next, ...others] = movesAfter(game.lines, path).map((move) => [...path, move]);
    const variations = others.map((other) => h("div", { class: "variation" }, entry(other), after(other)));
    return next ? [entry(next), variations, after(next)] : [];
  };
  const entries = game.lines[0].length ? after([]) : faint("No move has been made yet.");
  const list = h("div", { class: "move-list", drawn: (element) => keepInView(element, game.at) }, entries);
  return card("history", list, lineTools(game));
}

/** The path to the first move of a line that no other line has. */
function branchOf(lines, line) {
  const shared = lines.filter((other) => other !== line).map((other) => sharedPath(other, line).length);
  return line.slice(0, Math.max(...shared) + 1);
}

function lineTools(game) {
  const { id, lines, at } = game;
  const [main, line] = [lines[0], shownLine(game)];
  const remove = (words, path) => () => announce(words, deleteMove(game, path));
  const isLast = !movesAfter(lines, at).length;
  return h(
    "div",
    { class: "row line-tools" },
    at.length > 0 &&
      button(
        isLast ? "Delete move" : "Delete from here",
        remove(`Move ${at.length} ${isLast ? "is" : "and those after it are"} deleted.`, at),
      ),
    line !== main && [
      button("Delete variation", remove("The variation is deleted.", branchOf(lines, line))),
      button("Back to main line", () => goTo(id, sharedPath(main, at), { along: main })),
      button("Make main line", () => goTo(id, at, { asMain: true })),
    ],
  );
}

const ICONS = {
  Start: "M5 5h2v14H5zM19 5v14L8 12z",
  Back: "M16 5v14L5 12z",
  Forward: "M8 5v14l11-7z",
  End: "M17 5h2v14h-2zM5 5v14l11-7z",
};

/**
 * @param {Game} game
 * @param {{hasKeys?: boolean}} options whether arrow keys step
 */
export function stepper(game, { hasKeys = true } = {}) {
  const { id, lines, at } = game;
  const line = shownLine(game);
  const toMove = (count) =>
    count !== at.length && count >= 0 && count <= line.length && (() => goTo(id, line.slice(0, count)));
  const steps = {
    Start: toMove(0),
    Back: toMove(at.length - 1),
    Forward: toMove(at.length + 1),
    End: toMove(line.length),
  };
  if (hasKeys) {
    shortcuts({
      ArrowUp: steps.Start,
      ArrowLeft: steps.Back,
      ArrowRight: steps.Forward,
      ArrowDown: steps.End,
    });
    shortcuts({ Home: steps.Start, End: steps.End });
  }
  const [start, back, forward, end] = Object.entries(steps).map(([name, step]) => {
    const icon = h("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] }));
    return button(icon, step, { "aria-label": name, title: name });
  });
  const place = h(
    "small",
    {},
    `${at.length} of ${line.length}`,
    line !== lines[0] && h("b", {}, "variation"),
  );
  return card("stepper", h("div", { class: "steps" }, start, back, place, forward, end));
}
