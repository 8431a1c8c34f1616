// Patchwork games as files: into the list, and out of it.
import { addressOfGame, visit } from "../core/address.js";
import { h } from "../core/dom.js";
import { addGame, changeGame, shownLine } from "../core/games.js";
import { card, disclosure, field, row } from "../parts/controls.js";
import { downloadButton, uploadButton } from "../parts/files.js";
import { namesIn, resignedIn } from "./table/players.js";

const LONGEST_NAME = 40;

const asText = (value) => (typeof value === "string" ? value : JSON.stringify(value));

/** Add the game in an answer of patchwork/view to the list, and go there. */
export function openNew(view, { game: { moves, resigned, ...start } }, more) {
  const resignation = resigned === undefined ? undefined : { seat: resigned, line: moves };
  visit(addressOfGame(addGame(view, start, moves, { ...more, resignation })));
}

export const uploadGame = () => uploadButton("patchwork/view", (answer) => openNew("analyse", answer));

/** The whole line on the screen. It needs no server. */
export function downloadGame(game) {
  const [moves, seat] = [shownLine(game), resignedIn(game)];
  const resigned = seat === null ? {} : { resigned: seat };
  const lines = Object.entries({ ...game.start, ...resigned, moves }).map(
    ([key, value]) => `  "${key}": ${JSON.stringify(value)}`,
  );
  return downloadButton("patchwork.json", `{\n${lines.join(",\n")}\n}\n`);
}

/** What the file says about the game. The names can be changed, so that a report can follow a player. */
export function namesCard(game) {
  const { date, notes } = game.start;
  const rename =
    (seat) =>
    ({ target }) => {
      const name = target.value.trim() || namesIn({ ...game, start: { automa: game.start.automa } })[seat];
      changeGame(game.id, (now) => ({ start: { ...now.start, players: namesIn(now).with(seat, name) } }));
    };
  const name = (value, seat) =>
    field(`Name of player ${seat + 1}`, {
      type: "text",
      maxlength: LONGEST_NAME,
      value,
      onchange: rename(seat),
    });
  const about = [date, notes].flat().map((each) => each && h("p", { class: "notes" }, asText(each)));
  return card("names", disclosure(notes ? "Names and notes" : "Names", row(namesIn(game).map(name)), about));
}
