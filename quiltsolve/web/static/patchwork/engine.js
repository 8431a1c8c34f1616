// What the engine thinks of a position. The server runs two searches at once, so the long ones give way.
import { ask, known } from "../core/requests.js";
import { fileOf } from "./position.js";
import { heldMove } from "./table.js";

const FIRST_SECONDS = [0.1, 0.5];
const DEEPER_SECONDS = [2, 8];
const VALUE_SECONDS = 0.3;
const REST_MS = 250; // a patch that is only passing over a place is not valued there

/**
 * @typedef {object} Thoughts
 * @property {object} [found] the deepest answer of patchwork/think so far
 * @property {object} [thinking] the request for a deeper one
 * @property {object} [own] the request for the value of the patch in hand, or else of the selected move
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

/**
 * @param {import("./position.js").Position} position
 * @returns {Thoughts}
 */
export function thoughtsOn(position, { withRace = false } = {}) {
  if (!position.isOpen) return {};
  const game = fileOf(position.game, position.game.at);
  const first = deepen(game, FIRST_SECONDS, null, true);
  const { hand, selected } = position.state;
  const ownMove = hand ? heldMove(position) : selected?.move;
  const own = ownMove && first.found && valueOfMove(position, ownMove, REST_MS);
  if (first.thinking) return { ...first, own };
  const isFree = !own?.isPending && !position.game.reviewing && !document.hidden;
  const race = withRace && (isFree || known("patchwork/race", game)) ? ask("patchwork/race", game) : null;
  return { ...deepen(game, DEEPER_SECONDS, first.found, isFree && !race?.isPending), own, race };
}
