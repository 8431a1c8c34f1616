// The view that lists the user's games.
import { addressOfGame, visit } from "./core/address.js";
import { h } from "./core/dom.js";
import {
  allGames,
  annotateGame,
  changeGame,
  deletedGames,
  eraseGame,
  saveGame,
  shownLine,
} from "./core/games.js";
import { standingOf, updateStandings } from "./core/standings.js";
import { ignoreSecondTap } from "./core/taps.js";
import { button, card, counted, disclosure, faint, link, row, spread } from "./parts/controls.js";
import { announce } from "./parts/notice.js";
import { levelInWords, namesIn, resignedIn, standingInWords } from "./patchwork/table/players.js";
import { inFormWords } from "./quilt/conditions.js";

function titleOf(game) {
  const standing = standingOf(game);
  if (game.view === "solitaire") return `Solitaire${standing ? `: ${inFormWords(standing.subject)}` : ""}`;
  const level = game.opponent || game.start.automa ? ` (${levelInWords(game)})` : "";
  return `${game.view === "analyse" ? "Analysis: " : ""}${namesIn(game).join(" against ")}${level}`;
}

function resultOf(game) {
  const standing = standingOf(game);
  if (!standing) return null;
  if (resignedIn(game) !== null) return `${namesIn(game)[resignedIn(game)]} resigned`;
  if (game.view !== "solitaire") return standingInWords(standing, namesIn(game));
  return `${standing.verdict ?? "Under way"}, ${counted(standing.left, "tile")} left`;
}

function detailsOf(game) {
  const { lines, created, review, note, start } = game;
  const details = [
    counted(shownLine(game).length, "move"),
    lines.length > 1 && counted(lines.length - 1, "variation"),
    review && "reviewed",
    note,
    typeof start.date === "string"
      ? start.date
      : new Date(created).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
  ];
  return details.filter(Boolean).join(" · ");
}

const labelOf = (game) =>
  h(
    "span",
    { class: "label" },
    h("b", {}, titleOf(game)),
    h("span", {}, resultOf(game)),
    h("small", {}, detailsOf(game)),
  );

const bringingBack = (game) => () => {
  ignoreSecondTap();
  annotateGame(game.id, () => ({ deleted: undefined }));
};

function entry(game) {
  const open = () => {
    changeGame(game.id, () => ({})); // marks it as the last used
    visit(addressOfGame(game));
  };
  const remove = () => {
    annotateGame(game.id, () => ({ deleted: Date.now() }));
    announce("The game is under Deleted games.", bringingBack(game));
  };
  return h(
    "li",
    { key: game.id },
    button(labelOf(game), open, { class: "choice" }),
    button("Delete", remove),
  );
}

function deletedList(games) {
  const erase = () => {
    for (const { id } of games) eraseGame(id);
    announce(`${counted(games.length, "game")} deleted for good.`, () => games.forEach(saveGame));
  };
  const item = (game) => h("li", { key: game.id }, labelOf(game), button("Bring back", bringingBack(game)));
  return disclosure(
    `Deleted games (${games.length})`,
    h("ul", { class: "games deleted" }, games.map(item)),
    row(button("Delete these for good", erase)),
  );
}

export function gameListView() {
  const [games, deleted] = [allGames(), deletedGames()];
  updateStandings([...games, ...deleted]);
  return card(
    "narrow",
    spread(h("h2", {}, "Your games"), row(link("Report", "#report"), link("Drills", "#drill"))),
    h(
      "div",
      { class: "row actions" },
      link("Set up a table", "#setup"),
      link("Play the engine", "#challenge"),
      link("Deal a solitaire", "#deal"),
    ),
    h("ul", { class: "games kept" }, games.map(entry)),
    faint(
      games.length
        ? "This browser keeps them. To keep one elsewhere, open it and download it."
        : "There are none yet.",
    ),
    deleted.length > 0 && deletedList(deleted),
  );
}
