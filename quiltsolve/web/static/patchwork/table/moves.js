// Moves in the files' notation (advance, leather:e5, 2:a1,b1,a2), and the patches and cells that they name.
import { facts } from "../../core/facts.js";
import { capitalised } from "../../parts/controls.js";

export const SIDE = 9;
export const COLUMNS = "abcdefghi";
export const ADVANCE = "advance";
export const LEATHER = {
  id: "leather",
  name: "leather",
  shape: ["#"],
  colour: "#c69c6d",
  cost: 0,
  time: 0,
  income: 0,
};

export const patchWithId = (id) => facts.patches[id] ?? LEATHER;

/** Such as "card 7" or "budget 4" for a move of the Automa, and else null. */
export const chanceName = (move) => (/^(card|budget):/.test(move) ? move.replace(":", " ") : null);

/** Null for an advance, and for a move of the Automa. */
export const patchOf = (move) =>
  move === ADVANCE || chanceName(move) ? null : patchWithId(move.split(":")[0]);

export function cellsOfMove(move) {
  const names = move.split(":")[1]?.split(",") ?? [];
  return names.map(([column, row]) => [row - 1, COLUMNS.indexOf(column)]);
}

/** The cells must be in reading order. */
export const moveOf = (patch, cells) =>
  `${patch.id}:${cells.map(([row, column]) => COLUMNS[column] + (row + 1))}`;

export const cellsOfRows = (rows) =>
  rows.flatMap((marks, row) => [...marks].flatMap((mark, column) => (mark === "#" ? [[row, column]] : [])));

/** The rows (axis 0) or columns (axis 1) that cells span, counted from 0. */
export const extent = (cells, axis) => Math.max(...cells.map((cell) => cell[axis])) + 1;

export const nameOfPatch = (patch) => (patch === LEATHER ? "Leather" : `Patch ${patch.id}`);
/** As the library's sentences have it, but without the article. */
export const shortName = (move) => patchOf(move)?.name.replace(/^the /, "") ?? chanceName(move) ?? "advance";
export const placeOf = (move) => move.split(":")[1]?.split(",").join(" ");
export const moveInWords = (move) => [shortName(move), placeOf(move)].filter(Boolean).join(" on ");
export const fullName = (move) =>
  patchOf(move) ? `${nameOfPatch(patchOf(move))} on ${placeOf(move)}` : capitalised(shortName(move));
