// The end of a game: who won, and how the scores came about.
import { h } from "../../core/dom.js";
import { card, figures, primary } from "../../parts/controls.js";

/** @param {import("./position.js").Position} position */
export function resultCard({ view, names }, review) {
  const { players, winner } = view;
  const who = names[winner];
  const [high, low] = [players[winner].score, players[1 - winner].score];
  const line = (name, figure) => [name, ...players.map(({ breakdown }) => figure(breakdown))];
  return card(
    "headline",
    h(
      "div",
      { class: "lead" },
      h("h2", {}, `${who} ${who === "You" ? "win" : "wins"}, ${high} to ${low}`),
      review && primary("Review the game", review),
    ),
    high === low && h("p", {}, `${who} reached the last space first, which breaks the tie.`),
    figures([
      ["", ...names],
      line("Buttons", ({ buttons }) => buttons),
      line("7x7 bonus", ({ bonus }) => bonus),
      line("Empty cells, −2 each", ({ empty_cells }) => (empty_cells ? `${empty_cells} × −2` : 0)),
      line("Score", ({ total }) => total),
    ]),
  );
}
