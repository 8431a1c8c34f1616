// The answer to a question: its verdict and reason, a layout to step through, and the other solutions.
import { h } from "../core/dom.js";
import { ask, errand } from "../core/requests.js";
import { scratch } from "../core/screen.js";
import { button, card, faint, row, spread } from "../parts/controls.js";
import { saveFile } from "../parts/files.js";
import { problemOf, progressOf } from "../parts/problems.js";
import { quilt, verdictOf } from "./art.js";
import { inFormWords } from "./conditions.js";
import { cellCount, tilesOf } from "./pattern.js";
import { refusalOfQuestion, TYPING_MS } from "./question.js";

const BATCH = 50; // solutions in one request

/** A layout, with a slider through the order in which it can be stitched. */
function stitching(drawing) {
  const last = drawing.tiles.length;
  const state = scratch(["stitching", drawing.tiles], () => ({ count: last }));
  const show = (count) => count >= 1 && count <= last && (() => Object.assign(state, { count }));
  const slider = { type: "range", min: 1, max: last, value: state.count, "aria-label": "Stitching step" };
  return [
    quilt(drawing, { count: state.count }),
    row(
      button("Back", show(state.count - 1)),
      h("input", { ...slider, oninput: ({ target }) => show(Number(target.value))() }),
      button("Next", show(state.count + 1)),
      h("small", {}, `${state.count} of ${last}: ${drawing.tiles[state.count - 1][2]}`),
    ),
  ];
}

/** @param {import("./art.js").Drawing} drawing */
function drawingCards(drawing, more) {
  const hasBoard = drawing.shape[0] > 0 && [quilt(drawing), h("small", {}, drawing.board_legend)];
  const picture = drawing.good && drawing.tiles.length ? stitching(drawing) : hasBoard;
  return [
    card("answer", verdictOf(drawing), picture, h("p", {}, inFormWords(drawing.reason)), more),
    drawing.sequel && drawingCards(drawing.sequel),
  ];
}

/** @param {number} number counted from 1 */
function solutionCard(question, number, turnTo) {
  const skip = BATCH * Math.floor((number - 1) / BATCH);
  const request = ask("quilt/solutions", { ...question, skip, limit: BATCH });
  const { drawings = [], count, complete } = request.answer ?? {};
  const drawing = drawings[number - 1 - skip];
  const total = request.answer ? ` of ${complete ? "" : "at least "}${count}` : "";
  const none = complete ? "There are no more." : "The search found no more in its time.";
  return card(
    "answer",
    h("h2", {}, `Solution ${number}${total}`),
    spread(
      row(
        button("Previous", number > 1 && (() => turnTo(number - 1))),
        button("Next", number < count && (() => turnTo(number + 1))),
      ),
      button("Back to the answer", () => turnTo(0)),
    ),
    progressOf(request, "Searching…", refusalOfQuestion) ?? (drawing ? quilt(drawing) : faint(none)),
    faint("There is one solution for each arrangement of the pips. Most can be coloured in other ways too."),
  );
}

function proofButton(question) {
  const proof = errand(["proof", question]);
  const send = () => proof.send("quilt/proof", question, (zip) => saveFile("proof.zip", zip));
  return [
    row(button("Download the proof", !proof.request?.isPending && send)),
    progressOf(proof.request, "Writing the proof…") ??
      h("small", {}, "To check it without this program, unpack it and run python -I proof/check.py."),
  ];
}

function furtherSteps(question, { good, can_list }, turnTo) {
  if (good === false) return proofButton(question);
  if (can_list) return row(button("Page through the solutions", () => turnTo(1)));
  return (
    good && h("small", {}, "To see other solutions, give a shape or a box to fit within, or draw an outline.")
  );
}

/** A removed cell is a gap. The library would take it for an open cell, if only that gave each tile a place. */
function outlineProblem(question) {
  const [cells, request] = [cellCount(question.pattern), tilesOf(question)];
  if (!cells) return faint("The outline has no cells yet.");
  if (request.isPending) return progressOf(request, "Searching…");
  const tiles = request.answer?.stacks.flatMap((stack) => stack.tiles).length ?? cells;
  return (
    tiles !== cells &&
    problemOf({ problem: { kind: "tile-count", field: "pattern", isRefusal: true } }, refusalOfQuestion)
  );
}

/** @param {number} solution the one to show, or 0 for the verdict */
export function answerCards(question, solution, turnTo) {
  const problem = question.pattern && outlineProblem(question);
  if (problem) return card("answer", problem);
  if (solution) return solutionCard(question, solution, turnTo);
  const request = ask("quilt/possible", question, TYPING_MS);
  if (!request.answer) return card("answer", progressOf(request, "Searching…", refusalOfQuestion));
  return drawingCards(request.answer, furtherSteps(question, request.answer, turnTo));
}
