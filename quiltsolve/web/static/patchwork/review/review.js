// The review of a game's main line. It is stored with the game, so it stays until another is asked for.
import { addressOf, visit } from "../../core/address.js";
import { changeGame, goTo } from "../../core/games.js";
import { whileShown } from "../../core/requests.js";
import { ignoreSecondTap } from "../../core/taps.js";
import { startsWith } from "../../core/tree.js";
import { progressOf } from "../../parts/problems.js";
import { fileOf } from "../table/position.js";

/**
 * The review's judgement of one move.
 * @typedef {{number: number, player: number, move: string, best: string, mark: string | null,
 *   points_lost: number, win_chance: number, exact: boolean, before: string | null, after: string | null}} Remark
 */

export const MARK_STYLES = { "?!": "dubious", "?": "mistake", "??": "blunder" };

export function startReview(id) {
  ignoreSecondTap();
  changeGame(id, ({ lines }) => ({ reviewing: lines[0] }));
}

export function stopReview(id) {
  ignoreSecondTap();
  changeGame(id, () => ({ reviewing: null }));
}

/** Asks for the review that a game awaits, if any, and says how that is going. */
export function reviewProgress(game) {
  const line = game.reviewing;
  if (!line) return null;
  const keep = (review) => changeGame(game.id, () => ({ review: { ...review, line }, reviewing: null }));
  return progressOf(whileShown("patchwork/review", fileOf(game, line), keep), "Reviewing every move…");
}

/** @returns {Remark | undefined} on the move that the reviewed line makes after a path */
export function remarkAfter({ review }, path) {
  if (!review || !startsWith(review.line, path)) return undefined;
  return review.moves.find(({ number }) => number === path.length + 1);
}

/** @returns {Remark | undefined} on the last move of a path */
export function remarkOn(game, path) {
  const remark = remarkAfter(game, path.slice(0, -1));
  return remark?.move === path.at(-1) ? remark : undefined;
}

/** The user's own faults. In a game between people, both seats are the user's. */
export function faultsToRetry({ review, opponent }) {
  return review.moves.filter(({ mark, player }) => mark && (!opponent || player === opponent.seat));
}

export function tryAgain(game, { number }) {
  goTo(game.id, game.review.line.slice(0, number - 1));
  visit(addressOf("analyse", { game: game.id, retry: number }));
}
