// A position to solve, without advice: a fault to try again, or a drill.
import { addressOfGame, visit } from "../../core/address.js";
import { h } from "../../core/dom.js";
import { ask } from "../../core/requests.js";
import { ignoreSecondTap } from "../../core/taps.js";
import { button, card, primary } from "../../parts/controls.js";
import { progressOf } from "../../parts/problems.js";
import { reasons } from "../advice/why.js";
import { moveLine } from "../table/art.js";
import { circleCard } from "../table/circle.js";
import { layout } from "../table/layout.js";
import { moveInWords, placeOf, shortName } from "../table/moves.js";
import { withNames } from "../table/players.js";
import { fileOf, positionOf } from "../table/position.js";
import { table } from "../table/table.js";
import { bare, isOwnFault, tryAgain } from "./review.js";

const VERDICTS = { good: "Good move", bad: "Not yet", unknown: "Too close to call" };

function attemptLine(move, request, names) {
  if (!request.answer) return progressOf(request, "Judging your move…");
  const { verdict, text, better } = request.answer;
  const more = better ? ` Better still: ${moveInWords(better)}.` : "";
  return moveLine(move, h("span", { class: verdict }, VERDICTS[verdict]), withNames(text, names) + more);
}

/**
 * Attempts are not moves of any stored game.
 * @param {object} exercise as the library's `Exercise.to_dict` gives it
 * @param {{names?: string[], next: ?() => void, done: () => void}} setting
 */
export function exerciseScreen(exercise, { names: players, next, done }) {
  const { moves, ...start } = exercise.game;
  const position = positionOf({ id: "exercise", start: { ...start, players }, lines: [moves], at: moves });
  if (!position.view) return progressOf(position.request, "Opening the position…");

  const { state, names } = position;
  const attempt = (move) => {
    ignoreSecondTap();
    Object.assign(state, { attempt: move, hand: null, isRevealed: false });
  };
  const reveal = () => Object.assign(state, { attempt: null, hand: null, isRevealed: true });
  const judging = state.attempt && ask("patchwork/judge", { exercise, move: state.attempt });
  const isSolved = state.isRevealed || judging?.answer?.verdict === "good";
  let line = h("p", { class: "task" }, withNames(exercise.task, names));
  if (state.isRevealed)
    line = moveLine(exercise.best, `The answer: ${shortName(exercise.best)}`, placeOf(exercise.best));
  else if (judging) line = attemptLine(state.attempt, judging, names);
  const buttons = h(
    "div",
    { class: "row actions" },
    button("Show the answer", !state.isRevealed && reveal),
    (isSolved ? primary : button)("Next", next),
    button("Done", done),
  );
  const turn = {
    play: position.isOpen && attempt,
    fault: exercise.played,
    advised: state.isRevealed ? exercise.best : state.attempt,
  };
  return layout(position, {
    main: [table(position, turn), circleCard(position)],
    side: [
      card("headline", h("div", { class: "lead", "aria-live": "polite" }, line), buttons),
      isSolved && exercise.why?.length > 0 && card("candidates", reasons(exercise.why, names)),
    ],
    style: "exercise",
  });
}

/**
 * @param {import("../table/position.js").Position} position
 * @param {import("./review.js").Remark} fault
 */
export function retryScreen({ game, names }, fault) {
  const request = ask("patchwork/exercise", { game: fileOf(game, game.at), remark: bare(fault) });
  if (!request.answer) return progressOf(request, "Opening the position…");
  const next = game.review.moves.find((each) => each.number > fault.number && isOwnFault(game, each));
  return exerciseScreen(request.answer, {
    names,
    next: next && (() => tryAgain(game, next)),
    done: () => visit(addressOfGame(game)),
  });
}
