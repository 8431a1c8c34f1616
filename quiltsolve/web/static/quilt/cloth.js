// The solitaire's quilt, with the cells where the tile in hand may go.
import { card } from "../parts/controls.js";
import { pointOf } from "../parts/strokes.js";
import { quilt, square } from "./art.js";

/** @typedef {{move: string, tile: string, cell: [number, number]}} Option a legal move */

const TOUCH_PIXELS = 44;

/**
 * Scroll a wide quilt to these cells, and shrink it if they lie too far apart to be seen together.
 * If they are wanted now, the page scrolls too.
 */
function bringIntoView(frame, shape, margin, cells, isWanted) {
  const height = Number.parseFloat(getComputedStyle(frame).maxHeight);
  const sight = JSON.stringify([shape, margin, cells, frame.clientWidth, height]);
  if (frame.dataset.sight === sight || !cells.length) return; // the user may scroll away again
  frame.dataset.sight = sight;
  const spanOf = (axis) => {
    const places = cells.map((cell) => cell[axis] + margin);
    return [Math.min(...places), Math.max(...places) + 1];
  };
  const [[top, bottom], [left, right]] = [spanOf(0), spanOf(1)];
  const columns = shape[1] + 2 * margin;
  const fitting = Math.min(frame.clientWidth / (right - left), height / (bottom - top));
  const picture = frame.firstChild;
  picture.style.minWidth = `${columns * Math.min(TOUCH_PIXELS, Math.floor(fitting))}px`;
  const pixels = picture.getBoundingClientRect().width / columns;
  frame.scrollTo(
    (pixels * (left + right) - frame.clientWidth) / 2,
    (pixels * (top + bottom) - frame.clientHeight) / 2,
  );
  if (isWanted) frame.scrollIntoView({ block: "nearest" });
}

/** The option nearest to a tap, if any is within reach. So the target stays finger-sized on a shrunken quilt. */
function optionAt(event, options) {
  const [row, column] = pointOf(event);
  const offsets = ({ cell }) => [Math.abs(cell[0] + 0.5 - row), Math.abs(cell[1] + 0.5 - column)];
  const reach = Math.max(0.5, TOUCH_PIXELS / 2 / event.currentTarget.getScreenCTM().a);
  const near = options.filter((option) => Math.max(...offsets(option)) <= reach);
  return near.sort((a, b) => Math.hypot(...offsets(a)) - Math.hypot(...offsets(b)))[0];
}

/**
 * @param {import("./art.js").Drawing} drawing
 * @param {{margin: number, options: Option[], marked?: string, choose: (option: Option) => void}} choice
 */
export function cloth(drawing, { margin, options, marked, choose }) {
  const spot = (option) =>
    square(option.cell, {
      class: ["spot", option.move === marked && "hinted"],
      role: "button",
      tabindex: 0,
      "aria-label": option.move,
      onkeydown: ({ key }) => ["Enter", " "].includes(key) && choose(option),
      onclick(event) {
        event.stopPropagation();
        choose(option);
      },
    });
  const onclick = (event) => {
    const option = optionAt(event, options);
    if (option) choose(option);
  };
  const isOver = margin === 0;
  const laid = isOver ? drawing.tiles : drawing.tiles.slice(-1);
  const sights = options.length ? options.map(({ cell }) => cell) : laid;
  const drawn = (frame) => bringIntoView(frame, drawing.shape, margin, sights, isOver || options.length > 0);
  return card("cloth", quilt(drawing, { margin, extra: options.map(spot), drawn, onclick }));
}
