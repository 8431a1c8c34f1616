// What the engine thinks of a position. The server runs two searches at once, so the long ones give way.
import { ask, known } from "../../core/requests.js";
import { patchOf } from "../table/moves.js";
import { fileOf } from "../table/position.js";
import { heldMove } from "../table/table.js";

const FIRST_SECONDS = [0.1, 0.5];
const DEEPER_SECONDS = [2, 8];
const VALUE_SECONDS = 0.3;
const REST_MS = 250; // a patch that is only passing over a place is not valued there

/**
 * @typedef {object} Thoughts
 * @property {object} [found] the deepest answer of patchwork/think so far
 * @property {object} [thinking] the request for a deeper one
 * @property {object} [own] the request for the value of the patch in hand, the selected move or the fault
 * @property {import("./advice.js").Candidate} [better] at a fault, what to play in its place
 * @property {object} [race] the request for the 7x7 race
 */

/** Search for each of these times in turn. While `mayAsk` is false, only earlier answers count. */
function deepen(game, times, found, mayAsk) {
  for (const seconds of times) {
    const question = ["patchwork/think", { game, seconds }];
    if (found?.exact || !(mayAsk || known(...question))) break;
    const thinking = ask(...question);
    if (!thinking.answer) return { found, thinking };
    found = thinking.answer;
  }
  return { found };
}

/** The request that sets a move against the engine's choice. */
export function valueOfMove({ game }, move, wait = 0) {
  return ask("patchwork/value", { game: fileOf(game, game.at), move, seconds: VALUE_SECONDS }, wait);
}

/** The review's better move. Where that is only rough, a longer search may have placed the patch better. */
function betterThan(fault, found) {
  const top = found?.moves[0];
  const isRefined =
    top && !fault.proven && top.move !== fault.move && patchOf(top.move) === patchOf(fault.best);
  return isRefined ? top : { move: fault.best };
}

/**
 * @param {import("../table/position.js").Position} position
 * @param {{withRace?: boolean, fault?: import("../review/review.js").Remark}} options `fault` was played from here
 * @returns {Thoughts}
 */
export function thoughtsOn(position, { withRace = false, fault } = {}) {
  if (!position.isOpen) return {};
  const game = fileOf(position.game, position.game.at);
  const { hand, selected } = position.state;
  const first = deepen(game, FIRST_SECONDS, null, true);
  const ownMove = hand ? heldMove(position) : (selected ?? fault)?.move;
  const own = ownMove && first.found && valueOfMove(position, ownMove, REST_MS);
  const isFree = !first.thinking && !own?.isPending && !position.game.reviewing && !document.hidden;
  const race = withRace && (isFree || known("patchwork/race", game)) ? ask("patchwork/race", game) : null;
  const deepest = first.thinking
    ? first
    : deepen(game, DEEPER_SECONDS, first.found, isFree && !race?.isPending);
  return { ...deepest, own, race, better: fault && betterThan(fault, deepest.found) };
}
