// The part of the set-up for joining a game midway: each player's quilt and figures, and whose turn it is.
import { h } from "../../core/dom.js";
import { facts } from "../../core/facts.js";
import { capitalised, card, field, menu, row, tick } from "../../parts/controls.js";
import { strokes } from "../../parts/strokes.js";
import { board, piece } from "../table/art.js";
import { cellsOfRows, SIDE } from "../table/moves.js";
import { withNames } from "../table/players.js";

const NAMES = ["Player 1", "Player 2"];
const nameOf = (seat) => NAMES[seat] ?? "Nobody";
const FIGURES = { buttons: "Buttons", income: "Income", time: "Space" };
const EMPTY_PLAYER = { quilt: Array(SIDE).fill(".".repeat(SIDE)), buttons: 5, income: 0, time: 0 };

/** The `start` of a game file. */
export const EMPTY_START = {
  to_move: 0,
  bonus: null,
  leather_due: false,
  players: [EMPTY_PLAYER, EMPTY_PLAYER],
};

/** A stroke covers cells if it began on an empty one, and else uncovers them. */
function painted(quilt, cells) {
  const marks = quilt.map((text) => [...text]);
  const brush = cells.length && marks[cells[0][0]][cells[0][1]] === "." ? "#" : ".";
  for (const [down, across] of cells) marks[down][across] = brush;
  return marks.map((each) => each.join(""));
}

function playerCard(player, seat, set) {
  const { stroke, cursor, attributes } = strokes(seat, [SIDE, SIDE], (cells) =>
    set({ quilt: painted(player.quilt, cells) }),
  );
  const label = `${NAMES[seat]}'s quilt. Arrow keys move, and space paints`;
  const figure = ([key, words]) =>
    field(words, {
      type: "number",
      min: 0,
      max: facts.highest[key],
      value: player[key],
      "aria-label": `${NAMES[seat]} ${words.toLowerCase()}`,
      oninput: ({ target }) => set({ [key]: target.value }),
    });
  return card(
    `player seat${seat}`,
    h("h2", {}, `${NAMES[seat]}: paint what is covered`),
    board(
      { ...attributes, class: "paintable", "aria-label": label },
      piece(cellsOfRows(painted(player.quilt, stroke)), "#9d97ad"),
      cursor,
    ),
    row(Object.entries(FIGURES).map(figure)),
  );
}

export function midwayCards(start, set) {
  const seatMenu = (label, key, seats) =>
    menu(label, seats, start[key], (seat) => set({ [key]: seat }), nameOf);
  const setPlayer = (seat) => (changes) =>
    set({ players: start.players.with(seat, { ...start.players[seat], ...changes }) });
  return [
    h(
      "div",
      { class: "halves" },
      start.players.map((player, seat) => playerCard(player, seat, setPlayer(seat))),
    ),
    card(
      "turn",
      row(
        seatMenu("To move", "to_move", [0, 1]),
        seatMenu("7x7 bonus", "bonus", [null, 0, 1]),
        tick("Must sew leather now", start.leather_due, (on) => set({ leather_due: on })),
      ),
    ),
  ];
}

/** Why the server refused a start, in this form's words. */
export function refusalOfStart({ kind, field: key, error, isRefusal }, start) {
  const mover = NAMES[start.to_move];
  const figures = NAMES.flatMap((name, seat) =>
    Object.entries(FIGURES).map(([figure, words]) => [
      `player ${seat}'s ${figure}`,
      `${name}'s ${words.toLowerCase()} must be a whole number from 0 to ${facts.highest[figure]}.`,
    ]),
  );
  const byKind = {
    "mover-ahead": `${mover} is ahead on the track, so cannot be the one to move.`,
    "leather-not-ahead": `${mover} is not ahead on the track, so cannot have just taken leather.`,
    "bonus-unclaimed": "A quilt has a covered 7x7 square, so choose who took the bonus.",
    "bonus-unearned": `${NAMES[start.bonus]} has covered no 7x7 square, so cannot have the bonus.`,
    "leather-not-passed": `${mover} has not just passed a leather space of this track, so has no leather to sew.`,
  };
  return (
    byKind[kind] ??
    Object.fromEntries(figures)[key] ??
    (isRefusal ? `${capitalised(withNames(error))}.` : undefined)
  );
}
