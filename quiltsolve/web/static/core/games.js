// The user's games. Each change reads a game from the store, alters it and writes it back.
import { erase, names, read, write } from "./store.js";
import { ignoreSecondTap } from "./taps.js";
import { lineThrough, sharedPath, withMainLine, withPath } from "./tree.js";

const FORMAT = 1;

/**
 * @typedef {import("./tree.js").Path} Path
 * @typedef {object} Game
 * @property {number} format
 * @property {string} id
 * @property {"analyse" | "play" | "solitaire"} view the view that shows it
 * @property {object} start a game file, before the first move
 * @property {Path[]} lines the tree of moves
 * @property {Path} at the position that is shown
 * @property {number} created milliseconds since 1970, like `used`
 * @property {number} used
 * @property {{level: string, seat: number}} [opponent] against the engine: its level, and the user's seat
 * @property {string} [source] the id of the game against the engine that this one analyses
 * @property {string} [note] what sets it apart in the list
 * @property {Path | null} [reviewing] the line whose review is awaited
 * @property {object} [review] the server's review, with the `line` that it is of
 */

/** @returns {Game | null} */
export function gameWithId(id) {
  const game = read(`game.${id}`);
  return game?.format === FORMAT && game.lines?.[0] && game.at ? game : null;
}

/** @returns {Game[]} the last used first */
export function allGames() {
  const ids = names().flatMap((name) => (name.startsWith("game.") ? [name.slice("game.".length)] : []));
  return ids
    .map(gameWithId)
    .filter(Boolean)
    .sort((a, b) => b.used - a.used);
}

export const saveGame = (game) => write(`game.${game.id}`, game);
export const deleteGame = (id) => erase(`game.${id}`);

/** @returns {Game} */
export function addGame(view, start, moves, more = {}) {
  const id = crypto.getRandomValues(new Uint32Array(2)).reduce((text, part) => text + part.toString(36), "");
  const now = Date.now();
  const game = {
    format: FORMAT,
    view,
    start,
    lines: [moves],
    at: moves,
    ...more,
    id,
    created: now,
    used: now,
  };
  saveGame(game);
  return game;
}

/** @param {(game: Game) => Partial<Game>} changes */
export function changeGame(id, changes) {
  const game = gameWithId(id);
  if (game) saveGame({ ...game, ...changes(game), used: Date.now() });
}

/** Show a position, and add it to the tree if it is new. With `asMain`, its line becomes the main one. */
export function goTo(id, path, { asMain = false } = {}) {
  changeGame(id, (game) => {
    const lines = withPath(game.lines, path);
    return { lines: asMain ? withMainLine(lines, path) : lines, at: path };
  });
}

/** Like `goTo`, for a move that the user has just made. */
export function playTo(id, path, options) {
  ignoreSecondTap();
  goTo(id, path, options);
}

/** Delete the variation that is shown, and return a function that brings it back. */
export function deleteVariation({ id, lines, at }) {
  const doomed = lineThrough(lines, at);
  changeGame(id, (game) => ({
    lines: game.lines.filter((line) => String(line) !== String(doomed)),
    at: sharedPath(lines[0], at),
  }));
  return () => changeGame(id, (game) => ({ lines: withPath(game.lines, doomed), at }));
}

/**
 * Correct something that was entered wrongly. `mend` gives what still holds of a line. If that drops any
 * move, the game as it was stays in the list. Returns whether it does.
 * @param {(line: Path) => Path} mend
 */
export function correctGame(id, start, mend) {
  const old = gameWithId(id);
  const dropsMoves = old.lines.some((line) => mend(line).length < line.length);
  if (dropsMoves) addGame(old.view, old.start, [], { ...old, note: "before a correction" });
  const lines = old.lines.map(mend).reduce(withPath, [[]]);
  changeGame(id, () => ({ start, lines, at: mend(old.at), review: null, reviewing: null }));
  return dropsMoves;
}
