// What a review found, in words: the fault at this position, and the list of them all.
import { h } from "../../core/dom.js";
import { changeGame, shownLine } from "../../core/games.js";
import { scratch } from "../../core/screen.js";
import { ignoreSecondTap } from "../../core/taps.js";
import { isSameLine, startsWith } from "../../core/tree.js";
import { button, capitalised, card, counted, faint, primary, spread, tick } from "../../parts/controls.js";
import { signed } from "../advice/worth.js";
import { moveLine } from "../table/art.js";
import { patchOf, shortName } from "../table/moves.js";
import { withNames } from "../table/players.js";
import { chanceGraph } from "./graph.js";
import {
  goToReviewed,
  isOwnFault,
  MARK_STYLES,
  remarkAfter,
  remarkOn,
  reviewOf,
  reviewProgress,
  tryAgain,
} from "./review.js";

/** @typedef {import("../table/position.js").Position} Position */

function costInWords({ points_lost, exact, before, after }) {
  if (before === "win" && after === "loss") return "Turns a proven win into a proven loss";
  if (!points_lost) return "Wins less often than the best move";
  return exact
    ? `Loses exactly ${counted(points_lost, "point")}`
    : `Loses about ${points_lost.toFixed(1)} points`;
}

const betterInWords = ({ move, best }) =>
  patchOf(move) === patchOf(best) ? "placed elsewhere" : shortName(best);
const markOf = ({ mark }) => h("span", { class: MARK_STYLES[mark] }, mark);

const showing = (game, fault) => () => {
  ignoreSecondTap();
  goToReviewed(game, fault.number - 1);
  scrollTo(0, 0);
};

/**
 * Whether the advice waits to be asked for, so that the user can try the position first. A fault that a longer
 * search finds while the advice is showing hides nothing.
 * @param {Position} position
 */
export function hidesAnswer({ game, state }) {
  const here = scratch(["answer", game.id, game.at, game.review?.line, game.showsAnswers], () => ({
    isFault: isOwnFault(game, remarkAfter(game, game.at)),
  }));
  return here.isFault && !game.showsAnswers && !state.isRevealed;
}

/** In place of the advice, before a fault whose answer is hidden. */
export function faultCard({ game, state }, fault) {
  return card(
    "headline",
    moveLine(fault.move, [`Played: ${shortName(fault.move)}`, markOf(fault)], costInWords(fault)),
    h(
      "div",
      { class: "row actions" },
      primary("Try again", () => tryAgain(game, fault)),
      button("Show the answer", () => Object.assign(state, { isRevealed: true })),
    ),
  );
}

/**
 * Before a fault, a key to the two moves on the quilt. After it, the way back there.
 * @param {Position} position
 */
export function remarkCard({ game, names }) {
  const [coming, made] = [remarkAfter(game, game.at), remarkOn(game, game.at)];
  if (coming?.mark) {
    const played = h("b", { class: "played" }, `Played: ${shortName(coming.move)}`, markOf(coming));
    const better = h("b", { class: "better" }, `Better: ${betterInWords(coming)}`);
    return card("remark", h("p", {}, played, " ", better, h("small", {}, costInWords(coming))));
  }
  if (coming?.wasFault)
    return card("remark", faint("A longer search finds no fault in the move that was played."));
  if (typeof made?.luck === "number")
    return card("remark", faint(withNames(made.text, names.with(0, "you"))));
  if (made?.mark) {
    const words = h(
      "p",
      {},
      h("b", {}, `Move ${made.number}`, markOf(made)),
      h("small", {}, costInWords(made)),
    );
    return card("remark", spread(words, button("Go back to it", showing(game, made))));
  }
  return (
    made?.changed_mind && card("remark", faint("The graph jumps here because the engine changes its mind."))
  );
}

function faultList({ game, names }, { moves, turning_points }) {
  const entry = (fault) => {
    const { number, move, player } = fault;
    const who = h("span", { class: `seat${player}` }, `${number}. ${names[player]}: `);
    const isOwn = isOwnFault(game, fault);
    const answer = !isOwn || game.showsAnswers ? ` Better: ${betterInWords(fault)}.` : "";
    const face = moveLine(
      move,
      [who, capitalised(shortName(move)), markOf(fault)],
      `${costInWords(fault)}.${answer}`,
    );
    return h(
      "li",
      {},
      button(face, showing(game, fault), { class: ["choice", turning_points.includes(number) && "turning"] }),
      isOwn && !game.showsAnswers && button("Try again", () => tryAgain(game, fault)),
    );
  };
  const faults = moves.filter(({ mark }) => mark);
  return faults.length
    ? h("ul", { class: "faults" }, faults.map(entry))
    : faint("No move was a clear fault.");
}

function lossesInWords({ moves, luck }, names) {
  const average = (name, seat) => {
    const own = moves.filter(({ player }) => player === seat);
    const lost = own.reduce((sum, { points_lost }) => sum + points_lost, 0);
    return `${(lost / Math.max(own.length, 1)).toFixed(2)} (${name})`;
  };
  if (typeof luck === "number")
    return `Points lost a move, on average: ${average(names[0], 0)}. Luck of the cards, in all: ${signed(luck, 1)}.`;
  return `Points lost a move, on average: ${names.map(average).join(" and ")}.`;
}

function scopeInWords(game, { line, complete }) {
  if (!complete) return "This review was cut short. Press Review to judge every move.";
  if (isSameLine(line, shownLine(game))) return null;
  return startsWith(shownLine(game), line)
    ? `This review ends at move ${line.length}. Press Review to judge the later moves too.`
    : "This review is of another line. Press Review to judge the one on the screen.";
}

/**
 * It comes into view when the review is asked for, and again when that is done.
 * @param {Position} position
 */
export function reviewCard(position) {
  const { game, names } = position;
  const state = scratch(["review", game.id]);
  const drawn = (element) => {
    if (state.wasReviewing !== Boolean(game.reviewing) && (game.reviewing || state.wasReviewing)) {
      element.scrollIntoView({ block: game.reviewing ? "nearest" : "start" });
    }
    state.wasReviewing = Boolean(game.reviewing);
  };
  const frame = (...content) => h("section", { class: "card review", drawn }, content);
  if (game.reviewing) return frame(h("h3", {}, "Review"), reviewProgress(game, "Reviewing every move…"));
  const review = reviewOf(game);
  if (!review) return null;
  const scope = scopeInWords(game, review);
  const show = (showsAnswers) => changeGame(game.id, () => ({ showsAnswers }));
  return frame(
    chanceGraph(position),
    spread(h("h3", {}, "Review"), tick("Show the answers", Boolean(game.showsAnswers), show)),
    scope && h("p", { class: "bad" }, scope),
    faultList(position, review),
    faint(lossesInWords(review, names)),
  );
}
