// Playing the engine.
import { addressOfGame, visit } from "../core/address.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { addGame, allGames, changeGame, gameWithId, goTo, playTo } from "../core/games.js";
import { whileShown } from "../core/requests.js";
import { ignoreSecondTap } from "../core/taps.js";
import { movesAfter } from "../core/tree.js";
import { button, card, link, menu } from "../parts/controls.js";
import { stepper } from "../parts/move-list.js";
import { progressOf } from "../parts/problems.js";
import { adviceCard, candidatesCard, selectedIn } from "./advice/advice.js";
import { thoughtsOn } from "./advice/engine.js";
import { downloadGame } from "./files.js";
import { startReview } from "./review/review.js";
import { thumbnail } from "./table/art.js";
import { circleCard } from "./table/circle.js";
import { layout, movesCard } from "./table/layout.js";
import { fullName, patchOf, shortName } from "./table/moves.js";
import { fileOf, positionOf, viewOf } from "./table/position.js";
import { resultCard } from "./table/result.js";
import { table } from "./table/table.js";

/** @typedef {import("./table/position.js").Position} Position */

/** The engine moves only where it has not moved before, so looking back through a game changes nothing. */
function replyRequest({ game, view, isOpen }) {
  const { id, at, opponent } = game;
  if (!isOpen || view.to_move === opponent.seat || movesAfter(game.lines, at).length) return null;
  const add = (answer) => {
    const now = gameWithId(id);
    if (now && !movesAfter(now.lines, at).length) goTo(id, answer.game.moves); // else another tab was quicker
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

/** Analysis works on a copy, so that trying moves there does not play them against the engine. */
function analyse(game, { withReview }) {
  const { id, start, opponent, lines, at } = game;
  const copy =
    allGames().find(({ source }) => source === id) ?? addGame("analyse", start, [], { opponent, source: id });
  goTo(copy.id, lines[0], { asMain: true });
  goTo(copy.id, at, { asMain: withReview });
  if (withReview) startReview(copy.id);
  visit(addressOfGame(copy));
}

/** @param {Position} position */
function repliesCard({ view, state }, since, request, isUsersTurn) {
  const reply = (move) => h("li", { title: fullName(move) }, thumbnail(patchOf(move)), shortName(move));
  const replies = view.game.moves.slice(since);
  const askForHint = () => {
    ignoreSecondTap();
    state.wantsHint = true;
  };
  const words = h(
    "div",
    {},
    replies.length > 0 && [
      h("small", {}, "The engine played"),
      h("ol", { class: "replies" }, replies.map(reply)),
    ],
    progressOf(request, "The engine is thinking…"),
    !replies.length && isUsersTurn && h("b", {}, "Your turn"),
  );
  return card(
    "headline",
    h("div", { class: "lead", "aria-live": "polite" }, words, button("Hint", isUsersTurn && askForHint)),
  );
}

/** @param {import("../core/games.js").Game} game */
export function playView(game) {
  const position = positionOf(game);
  const { view, state } = position;
  const { seat, level } = game.opponent;
  const lastOwn = view?.movers.lastIndexOf(seat) ?? -1;
  const takeBack = () => playTo(game.id, game.at.slice(0, lastOwn));
  const actions = h(
    "div",
    { class: "row actions" },
    button("Take back", position.isCurrent && lastOwn >= 0 && takeBack),
    button("Analyse", () => analyse(game, { withReview: false })),
    link("New game", "#challenge"),
    downloadGame(game),
    menu("Level", facts.levels, level, (chosen) =>
      changeGame(game.id, () => ({ opponent: { seat, level: chosen } })),
    ),
  );
  if (!view) return [progressOf(position.request, "Opening the game…"), actions];

  const isUsersTurn = position.isOpen && view.to_move === seat;
  const play = isUsersTurn && ((move) => playMove(position, move));
  const thoughts = state.wantsHint ? thoughtsOn(position) : {};
  const turn = { play, advised: selectedIn(position, thoughts)?.move, since: lastOwn + 1, firstSeat: seat };
  let headline = repliesCard(position, turn.since, replyRequest(position), isUsersTurn);
  if (view.winner !== null) headline = resultCard(position, () => analyse(game, { withReview: true }));
  else if (state.wantsHint) headline = adviceCard(position, thoughts, play);
  return layout(position, {
    main: [table(position, turn), circleCard(position)],
    side: [
      headline,
      state.wantsHint && candidatesCard(position, thoughts),
      movesCard(position),
      stepper(game, { hasKeys: !state.hand }),
      actions,
    ],
  });
}
