// The patch in the player's hand.
import { cellsOfMove, cellsOfRows, extent, moveOf, SIDE } from "./moves.js";

const REST_MS = 300;

const lowest = (cells, axis) => Math.min(...cells.map((cell) => cell[axis]));

export class Hand {
  /** The patch's cells from its own top left corner, in reading order. */
  #shape;
  /** Where that corner lies on the quilt. */
  #corner;
  /** Whether the user has chosen its place. Until then it follows a mouse over the quilt. */
  isPinned = false;
  /** Where it last lay still under a mouse, and when it last moved. */
  #rest;
  #moved = 0;

  /** Picks a patch up, lying as in `move` if that is given. */
  constructor(patch, move) {
    this.patch = patch;
    const cells = move ? cellsOfMove(move) : cellsOfRows(patch.shape);
    this.#reshape(cells);
    if (move) this.#place([lowest(cells, 0), lowest(cells, 1)]);
    else this.#centreOn([SIDE / 2, SIDE / 2]);
    this.isPinned = Boolean(move);
  }

  #reshape(cells) {
    this.#shape = cells.map(([row, column]) => [row - lowest(cells, 0), column - lowest(cells, 1)]).sort();
  }

  #place(corner) {
    const inside = (at, axis) => Math.max(0, Math.min(SIDE - extent(this.#shape, axis), Math.round(at)));
    this.#corner = corner.map(inside);
  }

  #centreOn(point) {
    this.#place(point.map((at, axis) => at - extent(this.#shape, axis) / 2));
  }

  pinAt(point) {
    this.isPinned = true;
    this.#centreOn(point);
  }

  hover(point, time) {
    if (this.isPinned) return;
    const before = this.#corner;
    this.#centreOn(point);
    if (String(before) === String(this.#corner)) return;
    if (time - this.#moved > REST_MS) this.#rest = before;
    this.#moved = time;
  }

  /** The mouse has left the quilt. The cells that it crossed on its way out were not chosen. */
  leave(time) {
    if (!this.isPinned && this.#rest && time - this.#moved <= REST_MS) this.#place(this.#rest);
  }

  covers(point) {
    return cellsOfMove(this.move).some((cell) => String(cell) === String(point.map(Math.floor)));
  }

  nudge(step) {
    this.isPinned = true;
    this.#place(this.#corner.map((at, axis) => at + step[axis]));
  }

  turn() {
    this.#reshape(this.#shape.map(([row, column]) => [column, -row]));
    this.#place(this.#corner);
  }

  flip() {
    this.#reshape(this.#shape.map(([row, column]) => [row, -column]));
  }

  get move() {
    const [top, left] = this.#corner;
    const cells = this.#shape.map(([row, column]) => [top + row, left + column]);
    return moveOf(this.patch, cells);
  }
}
