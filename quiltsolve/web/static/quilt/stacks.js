// The face-up tiles of a solitaire. On a mirrored table the user says which tile turns up, and can correct it.
import { h } from "../core/dom.js";
import { correctGame } from "../core/games.js";
import { ignoreSecondTap } from "../core/taps.js";
import { startsWith } from "../core/tree.js";
import { button, faint, spread } from "../parts/controls.js";
import { announce } from "../parts/notice.js";
import { tileButton } from "./art.js";

/**
 * @typedef {import("./art.js").Tile} Tile
 * @typedef {{colour: string, fill: string, top: ?Tile, tiles: Tile[]}} Stack `tiles` are all that are not yet laid
 */

/** In the tree, a move on a mirrored table names the tile under it too: "C4 right of B3, then C2". */
const THEN = ", then ";

export const withTurnedUp = (move, tile) => move + THEN + tile.name;
export const withoutTurnedUp = (move) => move.split(THEN)[0];

/** @param {Stack} stack */
export const hiddenIn = ({ top, tiles }) => tiles.filter(({ name }) => name !== top.name);

/** Put `right` where `wrong` was said to be face up: in the move that turned it up, or else in the start. */
function correct({ id, start, at }, wrong, right) {
  const index = at.findIndex((move) => move.endsWith(THEN + wrong.name));
  const isLaid = (move) => `${move.split(",")[0]} `.startsWith(`${wrong.name} `);
  const mend = (line) => {
    if (!startsWith(line, at.slice(0, index + 1))) return line;
    const mended = index < 0 ? line : line.with(index, withTurnedUp(withoutTurnedUp(line[index]), right));
    return mended.some(isLaid) ? mended.slice(0, mended.findIndex(isLaid)) : mended;
  };
  const faceUp =
    index < 0 ? start.face_up.map((name) => (name === wrong.name ? right.name : name)) : start.face_up;
  const isOldKept = correctGame(id, { ...start, face_up: faceUp }, mend);
  announce(
    isOldKept
      ? "Later moves laid that tile, so the game as it was stays in your list."
      : "The tile is corrected.",
  );
}

/** A question that one of some tiles answers. */
export function tileChoice(words, tiles, choose, cancel) {
  const choice = (tile) =>
    tileButton(tile, () => {
      ignoreSecondTap();
      choose(tile);
    });
  return [
    spread(h("h3", {}, words), button("Cancel", cancel)),
    h("div", { class: "hand" }, tiles.map(choice)),
  ];
}

/** First ask which face-up tile is wrong, and then what it really is. */
export function correcting(game, stacks, state) {
  const cancel = () => Object.assign(state, { isCorrecting: false, wrong: null });
  const doubtful = stacks.filter((stack) => stack.top && hiddenIn(stack).length);
  const stack = doubtful.find(({ top }) => top.name === state.wrong?.name);
  if (stack)
    return tileChoice(
      `What is face up in place of ${stack.top.name}?`,
      hiddenIn(stack),
      (right) => correct(game, stack.top, right),
      cancel,
    );
  const tops = doubtful.map(({ top }) => top);
  return [
    tileChoice("Which tile is wrong?", tops, (wrong) => Object.assign(state, { wrong }), cancel),
    !tops.length && faint("None can be."),
  ];
}
