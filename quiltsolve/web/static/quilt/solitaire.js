// Playing the solitaire.
import { h } from "../core/dom.js";
import { playTo, shownLine } from "../core/games.js";
import { ask } from "../core/requests.js";
import { scratch } from "../core/screen.js";
import { ignoreSecondTap } from "../core/taps.js";
import { button, card, faint, link, primary } from "../parts/controls.js";
import { downloadButton } from "../parts/files.js";
import { moveList, stepper } from "../parts/move-list.js";
import { delayOf, problemOf, progressOf } from "../parts/problems.js";
import { tileButton, verdictOf } from "./art.js";
import { cloth } from "./cloth.js";
import { inFormWords } from "./conditions.js";
import { uploadSolitaire } from "./deal.js";
import { correcting, hiddenIn, tileChoice, withoutTurnedUp, withTurnedUp } from "./stacks.js";

const CHECKS = { earned: "✓", lost: "✗", open: "○" };

/**
 * @typedef {object} Table
 * @property {import("../core/games.js").Game} game
 * @property {object} view the answer of quilt/replay. Until it comes, that of the position before.
 * @property {boolean} isCurrent whether `view` is of this position
 * @property {{held?: string, turning?: string, wantsHint?: boolean, isCorrecting?: boolean}} state the name of
 *   the tile in hand, and the move that waits for the user to say which tile turned up
 * @property {object} [hint] the request for a hint
 */

const viewOf = ({ start }, moves) => ask("quilt/replay", { start, moves });
const stackOf = ({ view }, tile) => view.stacks.find(({ top }) => top?.name === tile);
const heldIn = ({ state, hint }) => state.held ?? hint?.answer?.tile;

/** After taking a move back, the game goes on along the new line, unless the old one had laid every tile. */
function play({ game }, move) {
  const isUnfinished = viewOf(game, game.lines[0]).answer?.stacks.some(({ top }) => top);
  playTo(game.id, [...game.at, move], { asMain: isUnfinished });
}

/** @param {Table} table */
function stitch(table, { move, tile }) {
  const hidden = table.view.game.deal ? [] : hiddenIn(stackOf(table, tile));
  if (hidden.length > 1) {
    ignoreSecondTap();
    Object.assign(table.state, { held: tile, turning: move });
    document.querySelector(".stacks").scrollIntoView({ block: "nearest" });
  } else {
    play(table, hidden.length ? withTurnedUp(move, hidden[0]) : move);
  }
}

/** @param {Table} table */
function handOf(table) {
  const { game, view, state, hint, isCurrent } = table;
  if (state.isCorrecting) return correcting(game, view.stacks, state);
  if (state.turning) {
    const turnUp = (tile) => play(table, withTurnedUp(state.turning, tile));
    return tileChoice(
      `Which tile was under ${state.held}?`,
      hiddenIn(stackOf(table, state.held)),
      turnUp,
      () => delete state.turning,
    );
  }
  const faceUp = ({ top, tiles }) => {
    const hold =
      isCurrent &&
      view.legal.some(({ tile }) => tile === top.name) &&
      (() => Object.assign(state, { held: top.name }));
    return tileButton(top, hold, { "aria-pressed": top.name === heldIn(table) }, `${tiles.length} left`);
  };
  const canMove = isCurrent && view.legal.length > 0;
  let words = heldIn(table) ? "Now tap a marked cell." : "Tap a face-up tile. A grey one fits nowhere.";
  if (hint?.answer) words = `Stitch ${hint.answer.move}. ${hint.answer.reason}`;
  else if (!view.legal.length) words = inFormWords(view.drawing.reason);
  return [
    h("div", { class: "hand" }, view.stacks.filter(({ top }) => top).map(faceUp)),
    h(
      "div",
      { class: "lead" },
      progressOf(hint, "Thinking…") ?? faint(words),
      hint?.answer
        ? primary("Play it", () => stitch(table, hint.answer))
        : view.legal.length > 0 &&
            button("Hint", canMove && (() => Object.assign(state, { wantsHint: true, held: null }))),
    ),
  ];
}

/** @param {Table} table */
function quiltCard(table) {
  const { view, state, hint, isCurrent } = table;
  const options = isCurrent ? view.legal.filter(({ tile }) => tile === heldIn(table)) : [];
  const marked = state.turning ?? hint?.answer?.move;
  return cloth(view.drawing, {
    margin: view.legal.length ? 1 : 0,
    options,
    marked,
    choose: (option) => stitch(table, option),
  });
}

/** @param {Table} table */
function checklistCard({ game, view, isCurrent }) {
  const request = isCurrent ? ask("quilt/checklist", view.game) : null;
  const shown = scratch(["checklist", game.id]);
  shown.states = request?.answer ?? shown.states ?? {};
  const entry = ([name, status]) =>
    h("li", { class: [status, view.game.goals.includes(name) && "goal"] }, `${CHECKS[status]} ${name}`);
  return card(
    "achievements",
    h("h3", {}, "Achievements"),
    problemOf(request),
    h("ul", { class: "checklist" }, Object.entries(shown.states).map(entry)),
  );
}

/** @param {import("../core/games.js").Game} game */
export function solitaireView(game) {
  const request = viewOf(game, game.at);
  const shown = scratch(["last view", game.id]);
  shown.view = request.answer ?? shown.view;
  const line = shownLine(game);
  const file = line.length ? viewOf(game, line).answer?.file : JSON.stringify(game.start);
  const state = scratch(["position", game.id, game.start, game.at]);
  const correct = () => {
    ignoreSecondTap();
    state.isCorrecting = true;
    scrollTo(0, 0);
  };
  const actions = h(
    "div",
    { class: "row actions" },
    !game.start.deal && button("Correct a tile", request.answer && correct),
    link("New game", "#deal"),
    downloadButton("quilt.json", file),
    uploadSolitaire(),
  );
  if (!shown.view) return [progressOf(request, "Opening the game…"), actions];

  const hint = state.wantsHint ? ask("quilt/hint", shown.view.game) : null;
  const table = { game, view: shown.view, isCurrent: Boolean(request.answer), state, hint };
  const describe = (path) => ({ name: withoutTurnedUp(path.at(-1)), face: path.at(-1).split(/[ ,]/)[0] });
  return [
    delayOf(request),
    h(
      "div",
      { class: "game solitaire", "aria-busy": !table.isCurrent },
      h(
        "div",
        { class: "column main" },
        h("div", { class: "goal" }, verdictOf(table.view.drawing)),
        quiltCard(table),
        checklistCard(table),
        actions,
      ),
      h(
        "div",
        { class: "column side" },
        card("stacks", handOf(table)),
        moveList(game, describe),
        stepper(game),
      ),
    ),
  ];
}
