// The patch in the player's hand.
import { cellsOfMove, cellsOfRows, extent, moveOf, SIDE } from "./moves.js";

const lowest = (cells, axis) => Math.min(...cells.map((cell) => cell[axis]));

export class Hand {
  /** The patch's cells from its own top left corner, in reading order. */
  #shape;
  /** Where that corner lies on the quilt. */
  #corner;

  /** Picks a patch up, lying as in `move` if that is given. */
  constructor(patch, move) {
    this.patch = patch;
    const cells = move ? cellsOfMove(move) : cellsOfRows(patch.shape);
    this.#reshape(cells);
    if (move) this.#place([lowest(cells, 0), lowest(cells, 1)]);
    else this.centreOn([SIDE / 2, SIDE / 2]);
  }

  #reshape(cells) {
    this.#shape = cells.map(([row, column]) => [row - lowest(cells, 0), column - lowest(cells, 1)]).sort();
  }

  #place(corner) {
    const inside = (at, axis) => Math.max(0, Math.min(SIDE - extent(this.#shape, axis), Math.round(at)));
    this.#corner = corner.map(inside);
  }

  centreOn(point) {
    this.#place(point.map((at, axis) => at - extent(this.#shape, axis) / 2));
  }

  nudge(step) {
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
