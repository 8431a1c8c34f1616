// Storage format 0 holds one game for each view. This moves those into the list.
import { addGame } from "./games.js";
import { post } from "./requests.js";
import { erase, hasUnsaved, read, write } from "./store.js";

function eraseOnceSaved(name) {
  if (!hasUnsaved()) erase(name);
}

/** It stored `{game, redo, level, seat}`, where `redo` held the moves that had been taken back. */
function adoptPatchwork(view) {
  const old = read(view);
  if (!Array.isArray(old?.game?.moves)) return;
  const { moves, ...start } = old.game;
  const opponent = view === "play" ? { level: old.level, seat: old.seat } : undefined;
  addGame(view, start, [...moves, ...(old.redo ?? [])], { at: moves, opponent });
  if (opponent) write("challenge", opponent);
  eraseOnceSaved(view);
}

/** It stored `{game, question}`. The file holds only the table as it stands, so the server finds the moves. */
async function adoptSolitaire() {
  const old = read("solitaire");
  if (!old) return;
  if (old.game) {
    const { answer, problem } = await post("quilt/unwind", old.game);
    const isAdopted = !read("solitaire"); // by another tab, meanwhile
    if (isAdopted || (problem && !problem.isRefusal)) return;
    addGame("solitaire", answer?.start ?? old.game, answer?.moves ?? []);
  }
  write("deal", old.question);
  eraseOnceSaved("solitaire");
}

export async function adoptReleasedGames() {
  adoptPatchwork("analyse");
  adoptPatchwork("play");
  await adoptSolitaire();
}
