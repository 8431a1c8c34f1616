// Who plays a game, and how they stand, in words.
import { facts } from "../../core/facts.js";
import { shownLine } from "../../core/games.js";
import { isSameLine } from "../../core/tree.js";

const UNNAMED = ["Player 1", "Player 2"];

/** A score, with a true minus sign. */
export const score = (points) => String(points).replace("-", "−");

/** @param {Partial<import("../../core/games.js").Game>} game */
export function namesIn({ start, opponent }) {
  let usual = opponent ? ["Engine", "Engine"].with(opponent.seat, "You") : UNNAMED;
  if (start?.automa) usual = ["You", "Automa"];
  return usual.map((name, seat) => start?.players?.[seat] || name);
}

/** The seat that resigned at the end of the line on the screen, as an uploaded file said. */
export function resignedIn(game) {
  const { resignation } = game;
  return resignation && isSameLine(resignation.line, shownLine(game)) ? resignation.seat : null;
}

/** Each level at which the engine has played this game. */
export const levelsOf = ({ opponent: { level, played } }) => (played?.length ? played : [level]);

export const automaInWords = ({ level, deck }) =>
  `${level}: ${facts.automa.levels[level].name}, ${deck} deck`;

export function levelInWords(game) {
  if (game.start.automa) return automaInWords(game.start.automa);
  const [levels, { from }] = [levelsOf(game).join(", then "), game.opponent];
  if (!from) return levels;
  return game.opponent.played?.length ? `${levels}, after move ${from}` : "uploaded";
}

/** The library counts its players from 0, and the page calls them by name. */
export const withNames = (text, names = UNNAMED) =>
  text.replace(/\b[Pp]layer ([01])\b/g, (_, seat) => names[seat]);

/** Such as "You win" or "Ada wins". */
export const does = (name, verb) => `${name} ${verb}${name === "You" ? "" : "s"}`;

/** @param {{scores: number[], winner: ?number}} standing */
export function standingInWords({ scores, winner }, names) {
  const ahead = winner ?? Number(scores[1] > scores[0]);
  const figures = `${score(scores[ahead])} to ${score(scores[1 - ahead])}`;
  if (winner !== null) return `${does(names[winner], "win")}, ${figures}`;
  return scores[0] === scores[1] ? `Even, ${figures}` : `${does(names[ahead], "lead")}, ${figures}`;
}
