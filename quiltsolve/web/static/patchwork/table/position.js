// The position that a game is at, as the server sees it.
import { drawInEdition } from "../../core/facts.js";
import { ask } from "../../core/requests.js";
import { scratch } from "../../core/screen.js";
import { startsWith } from "../../core/tree.js";
import { namesIn } from "./players.js";

/**
 * @typedef {object} Position
 * @property {import("../../core/games.js").Game} game
 * @property {object} request
 * @property {object} [view] the answer of patchwork/view. Until it comes, that of the position before.
 * @property {boolean} isCurrent whether `view` is of this position
 * @property {boolean} isOpen whether it is current, and there is a move to make
 * @property {string[]} names of the two seats
 * @property {(path: string[]) => number | undefined} seatAt who is to move after a path, once that is known
 * @property {{hand?: import("./hand.js").Hand, selected?: string}} state what the user is doing in this position
 */

/** What the rules need of a game. A change of its names or notes thus asks nothing anew. */
export function fileOf(game, moves) {
  const { format, edition, automa, circle, start } = game.start;
  return { format, edition, automa, circle, start, moves };
}

export const viewOf = (game, moves) => ask("patchwork/view", fileOf(game, moves));

/** @returns {Position} */
export function positionOf(game) {
  drawInEdition(game.start.edition);
  const request = viewOf(game, game.at);
  const shown = scratch(["last view", game.id]);
  shown.view = request.answer ?? shown.view;
  const views = [shown.view, ...game.lines.map((line) => viewOf(game, line).answer)];
  const seatAt = (path) => {
    const view = views.find((each) => each && startsWith(each.game.moves, path));
    return view && (view.movers[path.length] ?? view.to_move);
  };
  return {
    game,
    request,
    view: shown.view,
    isCurrent: Boolean(request.answer),
    isOpen: request.answer?.winner === null,
    names: namesIn(game),
    seatAt,
    state: scratch(["position", game.id, fileOf(game, game.at)]),
  };
}
