// The engine's advice: the move to play, the other candidates, and why.
import { h } from "../../core/dom.js";
import { shortcuts } from "../../core/screen.js";
import { button, capitalised, card, disclosure, figures, primary } from "../../parts/controls.js";
import { problemOf, progressOf } from "../../parts/problems.js";
import { thumbnail } from "../table/art.js";
import { ADVANCE, fullName, patchOf, placeOf, shortName } from "../table/moves.js";

/**
 * @typedef {import("../table/position.js").Position} Position
 * @typedef {import("./engine.js").Thoughts} Thoughts
 * @typedef {{move: string, margin?: number, win_chance?: number, exact?: boolean, proven?: string}} Candidate
 *   One that comes from the review has only its move.
 */

const signed = (points, digits) => `${points < 0 ? "−" : "+"}${Math.abs(points).toFixed(digits)}`;
const marginOf = ({ margin, exact }) => (margin === undefined ? "" : signed(margin, exact ? 0 : 1));

function chanceOf({ proven, win_chance }) {
  if (win_chance === undefined) return "the review's choice";
  if (proven) return `proven ${proven}`;
  return `wins ${Math.min(Math.max(Math.round(100 * win_chance), 1), 99)}%`;
}

/** The candidates, best first. One that the user has selected stays, even if a deeper search drops it. */
function candidatesOf({ state }, { found, own, better }) {
  const moves = found?.moves ?? [];
  const chosen = state.selected ?? better;
  if (!chosen || moves.some(({ move }) => move === chosen.move)) return moves;
  return [...moves, own?.answer?.move === chosen.move ? own.answer : chosen];
}

/** @returns {Candidate | undefined} what "Play it" plays */
export function selectedIn(position, thoughts) {
  const candidates = candidatesOf(position, thoughts);
  const chosen = position.state.selected ?? thoughts.better;
  return candidates.find(({ move }) => move === chosen?.move) ?? candidates[0];
}

export function moveLine(move, title, details) {
  return h(
    "div",
    { class: "move-line" },
    thumbnail(patchOf(move)),
    h("div", {}, h("b", {}, title), h("small", {}, details)),
  );
}

/** How a move compares with the engine's own, from the answer of patchwork/value. */
export function lossInWords({ loss, is_good, throws_a_win }) {
  if (throws_a_win) return "throws away a proven win";
  return is_good ? "as good as the best" : `${loss.toFixed(1)} points short of the best`;
}

function heldLine({ state, view }, { own }) {
  const { move } = state.hand;
  const fits = view.legal.includes(move);
  const value = own?.answer;
  if (!value)
    return (
      problemOf(own) ??
      moveLine(move, `In hand: ${shortName(move)}`, fits ? "Valuing it…" : "It does not fit there")
    );
  return moveLine(move, `In hand: ${marginOf(value)}, ${chanceOf(value)}`, capitalised(lossInWords(value)));
}

/** The selected move with its button, or the value of the patch in hand. */
export function adviceCard(position, thoughts, play) {
  const { view, state } = position;
  const { found, thinking } = thoughts;
  const selected = selectedIn(position, thoughts);
  const playIt = selected && !state.hand && (() => play(selected.move));
  shortcuts({ p: playIt });
  let line = found ? null : progressOf(thinking ?? position.request, "Thinking…");
  if (state.hand) line = heldLine(position, thoughts);
  else if (selected) {
    const title = `${selected === found?.moves[0] ? "Best" : "Selected"}: ${shortName(selected.move)}`;
    line = moveLine(
      selected.move,
      title,
      [marginOf(selected), chanceOf(selected)].filter(Boolean).join(" points, "),
    );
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
    found && problemOf(thinking),
  );
}

function explanation({ names }, { why, comparison, turns }) {
  const rows = comparison?.rows.map(({ name, values }) => [name, ...values]);
  const turn = ({ player, text }) =>
    h("li", {}, h("b", { class: `seat${player}` }, names[player]), `: ${text}`);
  return [
    h("p", { class: "why" }, why.slice(0, 2).join(" ")),
    disclosure(
      "Figures and the expected line",
      h("p", { class: "why" }, why.slice(2).join(" ")),
      rows && figures([["", ...comparison.titles], ...rows]),
      h("ol", {}, turns.map(turn)),
    ),
  ];
}

export function candidatesCard(position, thoughts) {
  const { state } = position;
  const selected = selectedIn(position, thoughts);
  const choice = (candidate) => {
    const { move } = candidate;
    const select = () => Object.assign(state, { selected: candidate, hand: null });
    const face = [
      moveLine(move, shortName(move), move !== ADVANCE && placeOf(move)),
      h("span", { class: "worth" }, h("b", {}, marginOf(candidate)), h("small", {}, chanceOf(candidate))),
    ];
    return button(face, select, {
      class: "choice",
      "aria-label": fullName(move),
      "aria-pressed": candidate === selected,
    });
  };
  const explained = thoughts.own?.answer ?? thoughts.found?.moves[0];
  return card(
    "candidates",
    h("div", { class: "choices" }, candidatesOf(position, thoughts).map(choice)),
    explained?.why && explanation(position, explained),
  );
}
