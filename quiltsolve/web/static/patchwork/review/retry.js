// "Try again": the position before a fault, without advice, until the user finds a better move.
import { addressOfGame, visit } from "../../core/address.js";
import { h } from "../../core/dom.js";
import { scratch } from "../../core/screen.js";
import { ignoreSecondTap } from "../../core/taps.js";
import { button, capitalised, card, primary, row } from "../../parts/controls.js";
import { progressOf } from "../../parts/problems.js";
import { lossInWords, moveLine } from "../advice/advice.js";
import { valueOfMove } from "../advice/engine.js";
import { layout } from "../table/layout.js";
import { shortName } from "../table/moves.js";
import { table } from "../table/table.js";
import { costInWords } from "./remarks.js";
import { faultsToRetry, tryAgain } from "./review.js";

/** The review looked longer than a quick search does, so its word on its own two moves stands. */
function judge(position, fault, attempt) {
  if (attempt === fault.best) return { isGood: true, words: "That is the better move" };
  if (attempt === fault.move) return { isGood: false, words: "That is what was played" };
  const request = valueOfMove(position, attempt);
  return request.answer
    ? { isGood: request.answer.is_good, words: capitalised(lossInWords(request.answer)) }
    : { request };
}

/**
 * Attempts are not moves of the game, so they leave its tree alone.
 * @param {import("../table/position.js").Position} position
 * @param {import("./review.js").Remark} fault
 */
export function retryScreen(position, fault) {
  const { game } = position;
  const state = scratch(["retry", game.id, fault.number]);
  const attempt = (move) => {
    ignoreSecondTap();
    state.attempt = move;
    position.state.hand = null;
  };
  const verdict = state.attempt ? judge(position, fault, state.attempt) : {};
  const next = faultsToRetry(game).find(({ number }) => number > fault.number);
  let line = moveLine(
    fault.move,
    `Find a better move than ${shortName(fault.move).toLowerCase()}`,
    costInWords(fault),
  );
  if (verdict.request) line = progressOf(verdict.request, "Judging your move…");
  else if (state.attempt) {
    const title = h(
      "span",
      { class: verdict.isGood ? "good" : "bad" },
      verdict.isGood ? "Good move" : "Not yet: try another",
    );
    line = moveLine(state.attempt, title, verdict.words);
  }
  const headline = card(
    "headline",
    h("div", { class: "lead", "aria-live": "polite" }, line),
    row(
      button("Show the answer", () => attempt(fault.best)),
      (verdict.isGood ? primary : button)("Next fault", next && (() => tryAgain(game, next))),
      button("Done", () => visit(addressOfGame(game))),
    ),
  );
  const turn = { play: position.isOpen && attempt, fault: fault.move, advised: state.attempt };
  return layout(position, { main: table(position, turn), side: headline });
}
