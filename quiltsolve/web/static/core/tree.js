// A tree of moves, kept as the list of its lines. The first is the main line, and the others are variations.

/** @typedef {string[]} Path The moves from the start of a game to a position. A line is a path to a leaf. */

export const startsWith = (line, path) => path.every((move, index) => line[index] === move);

/** The first line that passes through a position. */
export const lineThrough = (lines, path) => lines.find((line) => startsWith(line, path));

/** The moves that have been played from a position, the main one first. */
export function movesAfter(lines, path) {
  const longer = lines.filter((line) => line.length > path.length && startsWith(line, path));
  return [...new Set(longer.map((line) => line[path.length]))];
}

/** The tree with a path in it: a line grows if the path continues it, and else a variation starts. */
export function withPath(lines, path) {
  if (lineThrough(lines, path)) return lines;
  const growing = lines.findIndex((line) => startsWith(path, line));
  return growing < 0 ? [...lines, path] : lines.with(growing, path);
}

/** The tree with the line through a position as its main line. */
export function withMainLine(lines, path) {
  const main = lineThrough(lines, path);
  return [main, ...lines.filter((line) => line !== main)];
}

/** The tree without the last move of a path, and all that follows that move. */
export function withoutMove(lines, path) {
  const rest = lines.filter((line) => !startsWith(line, path));
  const stump = path.slice(0, -1);
  const kept = withPath(rest, stump);
  return startsWith(lines[0], path) ? withMainLine(kept, stump) : kept;
}

export const isSameLine = (one, other) => one.length === other.length && startsWith(one, other);

/** The part of a path that another line shares. */
export function sharedPath(line, path) {
  const fork = path.findIndex((move, index) => line[index] !== move);
  return fork < 0 ? path : path.slice(0, fork);
}
