// Painting the cells of a grid by mouse, finger or keyboard. The grid is an SVG in which one unit is one cell.
import { h } from "../core/dom.js";
import { scratch } from "../core/screen.js";

/** @typedef {[row: number, column: number]} Cell */

export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** Where a pointer is on the SVG that handles its event, as a fractional row and column. */
export function pointOf({ clientX, clientY, currentTarget }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM().inverse());
  return [y, x];
}

/** The cells on the way between two points. A quick hand skips cells between two events. */
function cellsBetween(from, to) {
  const steps = Math.ceil(4 * Math.hypot(to[0] - from[0], to[1] - from[1])) || 1;
  const pointAt = (step) => from.map((start, axis) => start + ((to[axis] - start) * step) / steps);
  return Array.from({ length: steps + 1 }, (_, step) => pointAt(step).map(Math.floor));
}

/**
 * A stroke counts only when the pointer lifts. If the browser takes the gesture for a scroll, it cancels the
 * pointer, and nothing is painted.
 * @param {[rows: number, columns: number]} shape
 * @param {(cells: Cell[]) => void} paint
 * @returns {{stroke: Cell[], cursor: any, attributes: object}} the cells to preview, the keyboard's mark to
 *   draw, and the attributes of the SVG
 */
export function strokes(name, shape, paint) {
  const state = scratch(["strokes", name, shape], () => ({ point: null, cells: [], cursor: null }));
  const isInside = (cell) => cell.every((at, axis) => at >= 0 && at < shape[axis]);
  const drop = () => Object.assign(state, { point: null, cells: [] });
  const extend = (event) => {
    const point = pointOf(event);
    state.cells.push(...cellsBetween(state.point, point).filter(isInside));
    state.point = point;
  };
  const attributes = {
    tabindex: 0,
    onpointerdown(event) {
      if (event.button !== 0 || !event.isPrimary) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      state.point = pointOf(event);
    },
    onpointermove: state.point && extend,
    onpointercancel: drop,
    onpointerup(event) {
      if (state.point) extend(event);
      if (state.cells.length) paint(state.cells);
      drop();
    },
    onkeydown(event) {
      if (!ARROWS[event.key] && event.key !== " ") return;
      event.preventDefault();
      const step = ARROWS[event.key] ?? [0, 0];
      state.cursor = state.cursor?.map((at, axis) => (at + step[axis] + shape[axis]) % shape[axis]) ?? [0, 0];
      if (event.key === " ") paint([state.cursor]);
    },
  };
  const cursor =
    state.cursor &&
    h("rect", { class: "cursor", x: state.cursor[1], y: state.cursor[0], width: 1, height: 1 });
  return { stroke: state.cells, cursor, attributes };
}
