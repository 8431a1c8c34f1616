// Analysis of a game against the engine works on a copy, so that trying moves there does not play them.
import { addGame, allGames, changeGame, gameWithId, goTo, shownLine } from "../../core/games.js";
import { fileOf } from "../table/position.js";

/** The copy, at the same position of the same line. One whose circle was corrected is another game. */
export function analysisCopy(game) {
  const { id, start, opponent, at } = game;
  const isCopy = (other) =>
    other.source === id && JSON.stringify(fileOf(other, [])) === JSON.stringify(fileOf(game, []));
  const copy = allGames().find(isCopy) ?? addGame("analyse", start, [], { source: id });
  changeGame(copy.id, () => ({ opponent }));
  goTo(copy.id, at, { asMain: true, along: shownLine(game) });
  return gameWithId(copy.id);
}
