// The patch in the player's hand. Whether it may be dropped is read from the server's list of legal moves.
import { SIDE, cellsOf, cellsOfMove, extent, piece } from "./patchwork-art.js";

const lowest = (cells, axis) => Math.min(...cells.map((cell) => cell[axis]));

export class Hand {
  /** Picks a patch up, lying as in `move` if that is given. */
  constructor(patch, legal, move) {
    Object.assign(this, { patch, legal });
    const cells = move ? cellsOfMove(move) : cellsOf(patch.shape);
    this.#shape(cells);
    if (move) this.#place(lowest(cells, 0), lowest(cells, 1));
    else this.centreOn(SIDE / 2, SIDE / 2);
  }

  #shape(cells) {
    this.cells = cells.map(([r, c]) => [r - lowest(cells, 0), c - lowest(cells, 1)]).sort();
  }

  #place(...corner) {
    this.corner = corner.map((at, axis) => Math.max(0, Math.min(SIDE - extent(this.cells, axis), Math.round(at))));
  }

  #reshape(change) {
    this.#shape(this.cells.map(change));
    this.#place(...this.corner);
  }

  centreOn(...point) { this.#place(...point.map((at, axis) => at - extent(this.cells, axis) / 2)); }
  nudge(down, across) { this.#place(this.corner[0] + down, this.corner[1] + across); }
  turn() { this.#reshape(([r, c]) => [c, -r]); }
  flip() { this.#reshape(([r, c]) => [r, -c]); }

  get covered() { return this.cells.map(([r, c]) => [r + this.corner[0], c + this.corner[1]]); }
  get move() { return `${this.patch.id}:${this.covered.map(([r, c]) => "abcdefghi"[c] + (r + 1))}`; }
  get fits() { return this.legal.includes(this.move); }

  draw() { return piece(this.covered, this.patch.colour, this.patch.income, `ghost ${this.fits ? "legal" : "illegal"}`); }
}
