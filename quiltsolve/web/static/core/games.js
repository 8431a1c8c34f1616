// The user's games. Each change reads a game from the store, alters it and writes it back.
import { erase, names, read, write } from "./store.js";
import { ignoreSecondTap } from "./taps.js";
import { lineThrough, startsWith, withMainLine, withoutMove, withPath } from "./tree.js";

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
 * @property {Path} [followed] the line that the user was last on; read it with `shownLine`
 * @property {number} created milliseconds since 1970, like `used` and `deleted`
 * @property {number} used
 * @property {number} [deleted] a deleted game stays in the store until it is deleted for good
 * @property {{level: string, seat: number, played?: string[], from?: number}} [opponent] against the engine:
 *   its level, the user's seat, the levels at which it has moved, and how many moves were uploaded.
 *   Against the Automa's shuffled cards it has only the seat
 * @property {string} [source] the id of the game against the engine that this one analyses
 * @property {string} [note] what sets it apart in the list
 * @property {{seat: number, line: Path}} [resignation] who resigned in an uploaded file, and where
 * @property {object} [standing] see standings.js
 * @property {Path | null} [reviewing] the line whose review is awaited
 * @property {object} [review] the server's review, with the `line` that it is of
 * @property {boolean} [showsAnswers] whether the better move shows at a fault without being asked for
 */

/** @returns {Game | null} */
export function gameWithId(id) {
  const game = read(`game.${id}`);
  return game?.format === FORMAT && game.lines?.[0] && game.at ? game : null;
}

function storedGames() {
  const ids = names().flatMap((name) => (name.startsWith("game.") ? [name.slice("game.".length)] : []));
  return ids.map(gameWithId).filter(Boolean);
}

/** @returns {Game[]} the last used first */
export const allGames = () =>
  storedGames()
    .filter(({ deleted }) => !deleted)
    .sort((a, b) => b.used - a.used);

/** @returns {Game[]} the last deleted first */
export const deletedGames = () =>
  storedGames()
    .filter(({ deleted }) => deleted)
    .sort((a, b) => b.deleted - a.deleted);

export const saveGame = (game) => write(`game.${game.id}`, game);
export const eraseGame = (id) => erase(`game.${id}`);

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

/**
 * Change a game without marking it as used.
 * @param {(game: Game) => Partial<Game>} changes
 */
export function annotateGame(id, changes) {
  const game = gameWithId(id);
  if (game) saveGame({ ...game, ...changes(game) });
}

export const changeGame = (id, changes) =>
  annotateGame(id, (game) => ({ ...changes(game), used: Date.now() }));

/**
 * The one game on the screen, which the step buttons walk and which Review, Download and Analyse take.
 * Stepping back past a fork does not leave it.
 * @param {Game} game
 */
export function shownLine({ lines, at, followed }) {
  return (followed && startsWith(followed, at) && lineThrough(lines, followed)) || lineThrough(lines, at);
}

/**
 * Show a position, and add it to the tree if it is new.
 * @param {{asMain?: boolean, along?: Path}} options whether its line becomes the main one, and which line that is
 */
export function goTo(id, path, { asMain = false, along } = {}) {
  changeGame(id, (game) => {
    const lines = withPath(game.lines, along ?? path);
    const followed = shownLine({ lines, at: path, followed: along ?? shownLine(game) });
    return { lines: asMain ? withMainLine(lines, followed) : lines, at: path, followed };
  });
}

/** Like `goTo`, for a move that the user has just made. */
export function playTo(id, path, options) {
  ignoreSecondTap();
  goTo(id, path, options);
}

/** Delete the last move of a path and all that follows it. Returns a function that brings just those back. */
export function deleteMove(game, path) {
  const doomed = game.lines.filter((line) => startsWith(line, path));
  const [along, asMain] = [shownLine(game), doomed.includes(game.lines[0])];
  changeGame(game.id, ({ lines }) => ({ lines: withoutMove(lines, path), at: path.slice(0, -1) }));
  return () => {
    changeGame(game.id, ({ lines }) => {
      const whole = doomed.reduce(withPath, lines);
      return { lines: asMain ? withMainLine(whole, doomed[0]) : whole };
    });
    goTo(game.id, path, { along });
  };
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
  const followed = mend(shownLine(old));
  changeGame(id, () => ({ start, lines, at: mend(old.at), followed, review: null, reviewing: null }));
  return dropsMoves;
}
