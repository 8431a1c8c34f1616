// The review of a line. It is stored with the game, so it stays until another is asked for.
import { addressOf, visit } from "../../core/address.js";
import { annotateGame, changeGame, goTo, shownLine } from "../../core/games.js";
import { whileShown } from "../../core/requests.js";
import { ignoreSecondTap } from "../../core/taps.js";
import { isSameLine, lineThrough, startsWith } from "../../core/tree.js";
import { progressOf } from "../../parts/problems.js";
import { fileOf } from "../table/position.js";

/**
 * The review's judgement of one move. `analysis` is the longer search that it rests on, if there was one.
 * @typedef {{number: number, player: number, move: string, best: string, mark: string | null,
 *   points_lost: number, win_chance: number, exact: boolean, before: string | null, after: string | null,
 *   why?: string[], analysis?: import("../advice/engine.js").Analysis, wasFault?: boolean}} Remark
 */

export const MARK_STYLES = { "?!": "dubious", "?": "mistake", "??": "blunder" };

/** A remark as the library made it. */
export const bare = ({ analysis: _, wasFault: __, ...remark }) => remark;

/** The game's review, unless moves of its line have been deleted. */
export const reviewOf = ({ review, lines }) => (review && lineThrough(lines, review.line) ? review : null);

export function startReview(id) {
  ignoreSecondTap();
  changeGame(id, (game) => ({ reviewing: shownLine(game) }));
}

export function stopReview(id) {
  ignoreSecondTap();
  changeGame(id, () => ({ reviewing: null }));
}

/** Asks for the review that a game awaits, if any, and says how that is going. */
export function reviewProgress(game, words) {
  const line = game.reviewing;
  if (!line) return null;
  const request = whileShown("patchwork/review", fileOf(game, line));
  if (request.answer) annotateGame(game.id, () => ({ review: { ...request.answer, line }, reviewing: null }));
  return progressOf(request, words);
}

/**
 * Put the verdict of a longer search in the place of the review's own. The browser has little room, so only
 * faults keep their analysis once another position has one.
 */
export function reviseRemark(game, revised) {
  const revise = (old) => {
    if (old.number === revised.number) return { ...revised, wasFault: Boolean(old.wasFault || old.mark) };
    return old.mark || old.wasFault ? old : bare(old);
  };
  annotateGame(game.id, ({ review }) =>
    review && isSameLine(review.line, game.review.line)
      ? { review: { ...review, moves: review.moves.map(revise) } }
      : {},
  );
}

/** @returns {Remark | undefined} on the move that the reviewed line makes after a path */
export function remarkAfter(game, path) {
  const review = reviewOf(game);
  if (!review || !startsWith(review.line, path)) return undefined;
  return review.moves.find(({ number }) => number === path.length + 1);
}

/** @returns {Remark | undefined} on the last move of a path */
export function remarkOn(game, path) {
  const remark = remarkAfter(game, path.slice(0, -1));
  return remark?.move === path.at(-1) ? remark : undefined;
}

/** Whether this is a fault of the user's. In a game between people, both seats are the user's. */
export const isOwnFault = ({ opponent }, remark) =>
  Boolean(remark?.mark) && (!opponent || remark.player === opponent.seat);

/** Go to a position of the reviewed line, by the number of moves made. */
export const goToReviewed = ({ id, review }, count) =>
  goTo(id, review.line.slice(0, count), { along: review.line });

export function tryAgain(game, { number }) {
  goToReviewed(game, number - 1);
  visit(addressOf("analyse", { game: game.id, retry: number }));
}
