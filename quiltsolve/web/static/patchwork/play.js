// Playing the engine, or the Automa with shuffled cards.
import { addressOfGame, visit } from "../core/address.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { changeGame, gameWithId, goTo, playTo, shownLine } from "../core/games.js";
import { whileShown } from "../core/requests.js";
import { movesAfter } from "../core/tree.js";
import { button, card, counted, link, menu, row } from "../parts/controls.js";
import { stepper } from "../parts/move-list.js";
import { progressOf } from "../parts/problems.js";
import { adviceCard, candidatesCard, selectedIn } from "./advice/advice.js";
import { thoughtsOn } from "./advice/engine.js";
import { explanationOf, ledgerCard } from "./advice/why.js";
import { downloadGame } from "./files.js";
import { analysisCopy } from "./review/copy.js";
import { startReview } from "./review/review.js";
import { isRated, levelAbove } from "./start/ladder.js";
import { thumbnail } from "./table/art.js";
import { isDealDue } from "./table/automa.js";
import { circleCard } from "./table/circle.js";
import { layout, movesCard } from "./table/layout.js";
import { ADVANCE, patchOf, shortName } from "./table/moves.js";
import { levelInWords, levelsOf } from "./table/players.js";
import { fileOf, positionOf, viewOf } from "./table/position.js";
import { resultCard } from "./table/result.js";
import { rulesCard } from "./table/rules.js";
import { heldMove, table } from "./table/table.js";

/** @typedef {import("./table/position.js").Position} Position */

const isUsersTurnIn = ({ opponent }, view) => view.to_move === opponent.seat && !isDealDue(view);

/** The engine moves only where it has not moved before, so looking back through a game changes nothing. */
function replyRequest({ game, view, isOpen }) {
  const { id, at, opponent } = game;
  if (!isOpen || isUsersTurnIn(game, view) || movesAfter(game.lines, at).length) return null;
  if (view.automa)
    return whileShown("patchwork/deal", fileOf(game, at), (answer) => goTo(id, answer.game.moves));
  const add = (answer) => {
    const now = gameWithId(id);
    if (!now || movesAfter(now.lines, at).length) return; // another tab was quicker
    const played = [...new Set([...(now.opponent.played ?? []), opponent.level])];
    changeGame(id, () => ({ opponent: { ...now.opponent, played } }));
    goTo(id, answer.game.moves);
  };
  return whileShown("patchwork/reply", { game: fileOf(game, at), level: opponent.level }, add);
}

/** After taking a move back, the game goes on along the new line, unless the old one had reached its end. */
function playMove({ game, seatAt }, move) {
  const path = [...game.at, move];
  while (seatAt(path) !== game.opponent.seat && movesAfter(game.lines, path).length) {
    path.push(movesAfter(game.lines, path)[0]);
  }
  playTo(game.id, path, { asMain: viewOf(game, game.lines[0]).answer?.winner === null });
}

function analyse(game, { withReview }) {
  const copy = analysisCopy(game);
  if (withReview) startReview(copy.id);
  visit(addressOfGame(copy));
}

/** What the user can do now. */
function promptIn(position) {
  const { view, state } = position;
  if (state.hand) {
    const { cost, time } = state.hand.patch;
    const price = view.leather_due
      ? "It is free"
      : `It costs ${counted(cost, "button")} and ${counted(time, "space")}`;
    return [heldMove(position) ? "Place it, then press Sew" : "It does not fit there", price];
  }
  if (view.leather_due) return ["Sew your leather patch", "Tap an empty cell, then press Sew"];
  const canBuy = view.legal.some((move) => move !== ADVANCE);
  return [canBuy ? "Your turn: buy or advance" : "Your turn: you must advance"];
}

/** @param {Position} position */
function turnCard(position, since, isUsersTurn) {
  const { game, view, state, isOpen } = position;
  const lead = (words, control) =>
    card("headline", h("div", { class: "lead", "aria-live": "polite" }, h("div", {}, words), control));
  const line = shownLine(game);
  if (isOpen && !isUsersTurn && line.length > game.at.length) {
    return lead(
      h("b", {}, "You are looking at an earlier position"),
      button("Back to the game", () => goTo(game.id, line)),
    );
  }
  if (!isUsersTurn)
    return lead(
      progressOf(replyRequest(position), view.automa ? "Turning up a card…" : "The engine is thinking…"),
      button("Hint"),
    );

  const reply = (move) =>
    h("li", { title: shortName(move) }, thumbnail(patchOf(move)), move === ADVANCE && "advance");
  const replies = view.automa?.just_taken.map(String) ?? view.game.moves.slice(since);
  const who = view.automa ? "The Automa took" : "The engine played";
  const [title, detail] = promptIn(position);
  let below = replies.length > 0 && h("ol", { class: "replies" }, h("small", {}, who), replies.map(reply));
  if (detail) below = h("small", {}, detail);
  else if (line.length > game.at.length) below = h("small", {}, "You are looking at an earlier position");
  return lead(
    [h("b", {}, title), below],
    button("Hint", () => Object.assign(state, { wantsHint: true })),
  );
}

/** A finished game keeps its level. */
function levelControl(game) {
  const { level, from = 0, seat } = game.opponent;
  const views = game.lines.map((line) => viewOf(game, line).answer);
  if (game.start.automa || !views.every((view) => view?.winner === null))
    return h("small", {}, `Level: ${levelInWords(game)}`);
  const hasMoved = views.some(({ movers }) => movers.includes(1 - seat, from));
  const change = (chosen) =>
    changeGame(game.id, (now) => ({
      opponent: { ...now.opponent, level: chosen, played: hasMoved ? levelsOf(now) : [] },
    }));
  return menu("Level", Object.keys(facts.levels), level, change);
}

function nextStep({ game, view }) {
  const [[level], { seat }] = [levelsOf(game), game.opponent];
  const above = levelAbove(level, 1);
  const isPromoted = view.winner === seat && isRated(game) && above !== level;
  return row(
    link(isPromoted ? `Next level: ${above}` : "Play again", "#challenge"),
    link("Your report", "#report"),
  );
}

/** @param {import("../core/games.js").Game} game */
export function playView(game) {
  const position = positionOf(game);
  const { view, state } = position;
  const { seat } = game.opponent;
  const actions = h(
    "div",
    { class: "row actions" },
    button("Analyse", () => analyse(game, { withReview: false })),
    link("New game", "#challenge"),
    downloadGame(game),
    levelControl(game),
  );
  if (!view) return [progressOf(position.request, "Opening the game…"), actions];

  const lastOwn = view.movers.lastIndexOf(seat);
  const takeBack = position.isCurrent && lastOwn >= 0 && (() => playTo(game.id, game.at.slice(0, lastOwn)));
  const isUsersTurn = position.isOpen && isUsersTurnIn(game, view);
  const play = isUsersTurn && ((move) => playMove(position, move));
  const thoughts = state.wantsHint ? thoughtsOn(position) : {};
  const explanation = explanationOf(position, thoughts);
  const turn = {
    play,
    advised: selectedIn(position, thoughts),
    since: lastOwn + 1,
    firstSeat: seat,
    tool: button("Take back", takeBack),
  };
  let headline;
  if (view.winner !== null)
    headline = resultCard(position, () => analyse(game, { withReview: true }), nextStep(position));
  else if (state.wantsHint) headline = adviceCard(position, thoughts, play);
  else headline = turnCard(position, turn.since, isUsersTurn);
  return layout(position, {
    main: [table(position, turn), ledgerCard(position, explanation), circleCard(position), rulesCard(view)],
    side: [
      headline,
      state.wantsHint && candidatesCard(position, thoughts, explanation),
      movesCard(position),
      stepper(game, { hasKeys: !state.hand }),
      actions,
    ],
    style: "playing",
  });
}
