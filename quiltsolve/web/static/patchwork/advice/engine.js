// The one analysis of a position. The list of candidates, the patch in hand and the review's remark all read it.
import { ask, known, whileShown } from "../../core/requests.js";
import { bare, reviseRemark } from "../review/review.js";
import { fileOf } from "../table/position.js";
import { heldMove } from "../table/table.js";

const SECONDS = [0.1, 0.5, 2, 8];
const QUICK_SECONDS = 0.5; // longer searches give way to the race and to a review
const VALUE_SECONDS = 0.3;
const REST_MS = 250; // a patch that is only passing over a place is not valued there

/**
 * @typedef {{move: string, margin: number, win_chance: ?number, exact: boolean, proven: ?string,
 *   points_lost: number, is_good: boolean, threw_a_win: boolean}} Candidate the last three compare it with the best
 * @typedef {{moves: Candidate[], exact: boolean, seconds?: number}} Analysis
 * @typedef {object} Thoughts
 * @property {Analysis} [found] the deepest so far
 * @property {object} [thinking] the request for a deeper one
 * @property {object} [held] the request for the value of the patch in hand
 * @property {object} [selected] the request for the value of the selected move
 * @property {object} [race] the request for the 7x7 race
 */

/** Search for longer and longer. Where `mayAsk(seconds)` is false, only an earlier answer counts. */
function deepen(game, mayAsk) {
  let found;
  for (const seconds of SECONDS) {
    const question = ["patchwork/think", { game, seconds }];
    if (found?.exact || !(mayAsk(seconds) || known(...question))) break;
    const thinking = ask(...question);
    if (!thinking.answer) return { found, thinking };
    found = thinking.answer;
  }
  return { found };
}

/** At a reviewed position, each search judges the played move anew, and is kept with the review. */
function deepenRemark({ game }, remark, mayAsk) {
  const found = remark.analysis;
  const seconds = SECONDS.slice(1).find((each) => each > (found?.seconds ?? 0));
  if (found?.exact || !seconds || !mayAsk(seconds)) return { found };
  const keep = ({ remark: revised, ...analysis }) =>
    reviseRemark(game, { ...revised, analysis: { ...analysis, seconds } });
  return {
    found,
    thinking: whileShown(
      "patchwork/think",
      { game: fileOf(game, game.at), seconds, remark: bare(remark) },
      keep,
    ),
  };
}

/** A listed move has the list's value. Any other is measured against the list. */
function valueIn(found, game, move) {
  if (!found || !move) return undefined;
  const listed = found.moves.find((each) => each.move === move);
  if (listed) return { answer: listed };
  return ask("patchwork/value", { game, move, listed: found.moves, seconds: VALUE_SECONDS }, REST_MS);
}

/**
 * @param {import("../table/position.js").Position} position
 * @param {{withRace?: boolean, remark?: import("../review/review.js").Remark}} options `remark` is on the move
 *   that was played from here
 * @returns {Thoughts}
 */
export function thoughtsOn(position, { withRace = false, remark } = {}) {
  if (!position.isOpen) return {};
  const game = fileOf(position.game, position.game.at);
  const isFree = !position.game.reviewing && !document.hidden;
  const search = (mayAsk) => (remark ? deepenRemark(position, remark, mayAsk) : deepen(game, mayAsk));
  const quick = search((seconds) => seconds <= QUICK_SECONDS);
  const wantsRace = withRace && ((isFree && !quick.thinking) || known("patchwork/race", game));
  const race = wantsRace ? ask("patchwork/race", game) : null;
  const { found, thinking } = quick.thinking || !isFree || race?.isPending ? quick : search(() => true);
  const selected = valueIn(found, game, position.state.selected ?? found?.moves[0].move);
  return { found, thinking, race, selected, held: valueIn(found, game, heldMove(position)) };
}
