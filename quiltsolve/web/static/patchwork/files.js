// Patchwork games as files: into the list, and out of it.
import { addressOfGame, visit } from "../core/address.js";
import { addGame } from "../core/games.js";
import { downloadButton, uploadButton } from "../parts/files.js";
import { fileOf } from "./table/position.js";

/** Add the game in an answer of patchwork/view to the list, and go there. */
export function openNew(view, { game: { moves, ...start } }, more) {
  visit(addressOfGame(addGame(view, start, moves, more)));
}

export const uploadGame = (view, more) =>
  uploadButton("patchwork/view", (answer) => openNew(view, answer, more));

/** The whole main line. It needs no server. */
export function downloadGame(game) {
  const lines = Object.entries(fileOf(game, game.lines[0])).map(
    ([key, value]) => `  "${key}": ${JSON.stringify(value)}`,
  );
  return downloadButton("patchwork.json", `{\n${lines.join(",\n")}\n}\n`);
}
