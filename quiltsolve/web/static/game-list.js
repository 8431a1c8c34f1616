// The view that lists the user's games.
import { addressOfGame, visit } from "./core/address.js";
import { h } from "./core/dom.js";
import { allGames, changeGame, deleteGame, saveGame } from "./core/games.js";
import { button, card, counted, faint, link, row } from "./parts/controls.js";
import { announce } from "./parts/notice.js";

function titleOf({ view, start, opponent, source }) {
  if (view === "solitaire") return `Solitaire: ${start.goals?.join(", ") || "a plain win"}`;
  if (view === "play") return `Patchwork against the engine (${opponent.level})`;
  return source ? "Analysis of a game against the engine" : "Patchwork analysis";
}

function detailsOf({ lines, created, review, note }) {
  const details = [
    counted(lines[0].length, "move"),
    lines.length > 1 && counted(lines.length - 1, "variation"),
    review && "reviewed",
    note,
    new Date(created).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
  ];
  return details.filter(Boolean).join(" · ");
}

function entry(game) {
  const open = () => {
    changeGame(game.id, () => ({})); // marks it as the last used
    visit(addressOfGame(game));
  };
  const remove = () => {
    deleteGame(game.id);
    announce("The game is deleted.", () => saveGame(game));
  };
  const label = h("span", {}, h("b", {}, titleOf(game)), h("small", {}, detailsOf(game)));
  return h("li", { key: game.id }, button(label, open, { class: "choice" }), button("Delete", remove));
}

export function gameListView() {
  const games = allGames();
  return card(
    "narrow",
    h("h2", {}, "Your games"),
    row(
      link("Set up a table", "#setup"),
      link("Play the engine", "#challenge"),
      link("Deal a solitaire", "#deal"),
    ),
    h("ul", { class: "games" }, games.map(entry)),
    faint(
      games.length
        ? "This browser keeps them. To keep one elsewhere, open it and download it."
        : "There are none yet.",
    ),
  );
}
