// The engine's advice: the move to play, the other candidates, and the value of the patch in hand.
import { h } from "../../core/dom.js";
import { shortcuts } from "../../core/screen.js";
import { button, capitalised, card, primary } from "../../parts/controls.js";
import { problemOf, progressOf } from "../../parts/problems.js";
import { moveLine } from "../table/art.js";
import { ADVANCE, fullName, placeOf, shortName } from "../table/moves.js";
import { heldMove } from "../table/table.js";
import { reasons } from "./why.js";
import { chanceOf, lossInWords, marginOf } from "./worth.js";

/**
 * @typedef {import("../table/position.js").Position} Position
 * @typedef {import("./engine.js").Thoughts} Thoughts
 */

/** The move that "Play it" plays. One that the user has selected stays, even if a deeper search drops it. */
export const selectedIn = ({ state }, { found }) => found && (state.selected ?? found.moves[0].move);

const worthOf = (value) => [`${marginOf(value)} points`, chanceOf(value)].filter(Boolean).join(", ");

function heldLine(position, { held }) {
  const { move } = position.state.hand;
  const value = held?.answer;
  if (value) return moveLine(move, `In hand: ${worthOf(value)}`, capitalised(lossInWords(value)));
  const words = heldMove(position) ? "Valuing it…" : "It does not fit there";
  return problemOf(held) ?? moveLine(move, `In hand: ${shortName(move)}`, words);
}

/** The selected move with its button, or the value of the patch in hand. */
export function adviceCard(position, thoughts, play) {
  const { view, state } = position;
  const { found, thinking, selected } = thoughts;
  const move = selectedIn(position, thoughts);
  const playIt = move && !state.hand && (() => play(move));
  shortcuts({ p: playIt });
  let line = progressOf(thinking ?? position.request, "Thinking…");
  if (state.hand) line = heldLine(position, thoughts);
  else if (move) {
    const title = `${move === found.moves[0].move ? "Best" : "Selected"}: ${shortName(move)}`;
    line = moveLine(move, title, selected.answer ? worthOf(selected.answer) : "Valuing it…");
  }
  const chance = found && Math.abs(view.to_move - found.moves[0].win_chance);
  return card(
    "headline",
    h("div", { class: "lead" }, line, !state.hand && primary("Play it", playIt)),
    h(
      "div",
      {
        class: ["meter", thinking?.isPending && "thinking"],
        title: `Win chance: ${position.names.join(" against ")}`,
      },
      h("div", { style: `width: ${100 * (chance ?? 0.5)}%` }),
    ),
    found && (problemOf(thinking) ?? problemOf(selected)),
  );
}

/**
 * @param {Position} position
 * @param {Thoughts} thoughts
 */
export function candidatesCard(position, thoughts, explanation) {
  const { found, selected } = thoughts;
  const choice = (candidate) => {
    const { move } = candidate;
    const face = [
      moveLine(move, capitalised(shortName(move)), move !== ADVANCE && placeOf(move)),
      h("span", { class: "worth" }, h("b", {}, marginOf(candidate)), h("small", {}, chanceOf(candidate))),
    ];
    return button(face, () => Object.assign(position.state, { selected: move, hand: null }), {
      class: "choice",
      "aria-label": fullName(move),
      "aria-pressed": candidate === selected?.answer,
    });
  };
  const candidates = [...new Set([...(found?.moves ?? []), selected?.answer])].filter(Boolean);
  return card(
    "candidates",
    h("div", { class: "choices" }, candidates.map(choice)),
    explanation &&
      h("div", { class: explanation.isStale && "stale" }, reasons(explanation.why, position.names)),
  );
}
