// The end of a game: who won, and how the scores came about.
import { h } from "../../core/dom.js";
import { card, figures, primary } from "../../parts/controls.js";
import { score, standingInWords } from "./players.js";

/** @param {import("./position.js").Position} position */
export function resultCard({ view, names }, review, more) {
  const { players, winner } = view;
  const who = names[winner];
  const isTied = view.scores[0] === view.scores[1];
  const line = (name, figure) => [name, ...players.map(({ breakdown }) => figure(breakdown) ?? 0)];
  return card(
    "headline",
    h(
      "div",
      { class: "lead" },
      h("h2", {}, standingInWords(view, names)),
      review && primary("Review the game", review),
    ),
    isTied && h("p", {}, `${who} reached the last space first, which breaks the tie.`),
    figures([
      ["", ...names],
      line("Buttons", ({ buttons }) => buttons),
      line("7x7 bonus", ({ bonus }) => bonus),
      line("Empty cells, −2 each", ({ empty_cells }) => (empty_cells ? `${empty_cells} × −2` : 0)),
      ...(view.automa
        ? [
            line("Patches with buttons", ({ patches }) => patches),
            line("Buttons on them", ({ printed }) => printed),
          ]
        : []),
      line("Score", ({ total }) => score(total)),
    ]),
    more,
  );
}
