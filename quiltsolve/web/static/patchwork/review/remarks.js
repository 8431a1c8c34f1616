// What a review found, in words: the fault at this position, and the list of them all.
import { h } from "../../core/dom.js";
import { goTo } from "../../core/games.js";
import { ignoreSecondTap } from "../../core/taps.js";
import { button, card, counted, faint, spread } from "../../parts/controls.js";
import { moveLine } from "../advice/advice.js";
import { patchOf, shortName } from "../table/moves.js";
import { faultsToRetry, MARK_STYLES, remarkAfter, remarkOn, tryAgain } from "./review.js";

/** @typedef {import("../table/position.js").Position} Position */

export function costInWords({ points_lost, exact, before, after }) {
  if (before === "win" && after === "loss") return "Turns a proven win into a proven loss";
  return exact
    ? `Loses exactly ${counted(points_lost, "point")}`
    : `Loses about ${points_lost.toFixed(1)} points`;
}

function betterInWords({ move, best }) {
  return patchOf(move) === patchOf(best) ? "placed elsewhere" : shortName(best).toLowerCase();
}

const markOf = ({ mark }) => h("span", { class: MARK_STYLES[mark] }, mark);

function retryButton(game, fault) {
  return faultsToRetry(game).includes(fault) && button("Try again", () => tryAgain(game, fault));
}

const showing = (game, fault) => () => {
  ignoreSecondTap();
  goTo(game.id, game.review.line.slice(0, fault.number - 1));
  scrollTo(0, 0);
};

/**
 * Before a fault, a key to the two moves on the quilt. After it, the way back there.
 * @param {Position} position
 * @param {import("../advice/engine.js").Thoughts} thoughts
 */
export function remarkCard({ game }, { found }) {
  const [coming, made] = [remarkAfter(game, game.at), remarkOn(game, game.at)];
  if (coming?.mark) {
    const played = h(
      "b",
      { class: "played" },
      `Played: ${shortName(coming.move).toLowerCase()}`,
      markOf(coming),
    );
    const better = h("b", { class: "better" }, `Better: ${betterInWords(coming)}`);
    const isDoubted = !coming.exact && found?.moves[0].move === coming.move;
    const cost = isDoubted ? "A rough verdict: the engine now prefers the played move" : costInWords(coming);
    const key = h("p", {}, played, " ", better, h("small", {}, cost));
    return card("remark", spread(key, retryButton(game, coming)));
  }
  if (made?.mark) {
    const words = h(
      "p",
      {},
      h("b", {}, `Move ${made.number}`, markOf(made)),
      h("small", {}, costInWords(made)),
    );
    return card("remark", spread(words, button("Show better", showing(game, made))));
  }
  return (
    made?.changed_mind && card("remark", faint("The graph jumps here because the engine changes its mind."))
  );
}

/** @param {Position} position */
export function reviewCard({ game, names }) {
  const { review } = game;
  if (!review) return null;
  const entry = (fault) => {
    const { number, move, player } = fault;
    const who = h("span", { class: `seat${player}` }, `${number}. ${names[player]}: `);
    const face = moveLine(
      move,
      [who, shortName(move), markOf(fault)],
      `${costInWords(fault)}. Better: ${betterInWords(fault)}.`,
    );
    const style = ["choice", review.turning_points.includes(number) && "turning"];
    return h("li", {}, button(face, showing(game, fault), { class: style }), retryButton(game, fault));
  };
  const faults = review.moves.filter(({ mark }) => mark);
  const losses = review.average_loss.map((loss, seat) => `${loss.toFixed(2)} (${names[seat]})`);
  const isOutdated = String(review.line) !== String(game.lines[0]);
  return card(
    "review",
    h("h3", {}, "Review"),
    h("p", {}, `Points lost a move, on average: ${losses.join(" and ")}.`),
    faults.length ? h("ul", { class: "faults" }, faults.map(entry)) : faint("No move was a clear fault."),
    !review.complete && faint("The review ran out of time before it had judged every move."),
    isOutdated && faint("The main line has changed since. Press Review to judge it anew."),
  );
}
