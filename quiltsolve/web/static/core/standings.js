// How each game stands at the end of its shown line. It is stored with the game, so lists need no server.
import { annotateGame, shownLine } from "./games.js";
import { whileShown } from "./requests.js";

/** A short number that changes with the game's start or line. */
function fingerprint(game) {
  const text = JSON.stringify([game.start, shownLine(game)]);
  return [...text].reduce((sum, letter) => (Math.imul(sum, 31) + letter.codePointAt(0)) | 0, 0);
}

/** @returns {object | undefined} the answer of patchwork/standing or quilt/standing, if it is up to date */
export const standingOf = (game) => (game.standing?.of === fingerprint(game) ? game.standing : undefined);

/** Bring the standings of these games up to date, one at a time. Returns whether they all are. */
export function updateStandings(games) {
  for (const game of games.filter((each) => !standingOf(each))) {
    const route = game.view === "solitaire" ? "quilt/standing" : "patchwork/standing";
    const request = whileShown(route, { start: game.start, moves: shownLine(game) });
    if (request.answer)
      annotateGame(game.id, () => ({ standing: { ...request.answer, of: fingerprint(game) } }));
    if (!request.problem?.isRefusal) return false;
  }
  return true;
}
