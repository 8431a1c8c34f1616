// The analysis board: the user moves for both seats, and the engine advises.
import { h } from "../core/dom.js";
import { goTo, playTo } from "../core/games.js";
import { button, link } from "../parts/controls.js";
import { stepper } from "../parts/move-list.js";
import { progressOf } from "../parts/problems.js";
import { adviceCard, candidatesCard, selectedIn } from "./advice.js";
import { circleCard } from "./circle.js";
import { thoughtsOn } from "./engine.js";
import { downloadGame, uploadGame } from "./files.js";
import { chanceGraph } from "./graph.js";
import { layout, movesCard } from "./layout.js";
import { positionOf } from "./position.js";
import { raceCard } from "./race.js";
import { remarkCard, reviewCard } from "./remarks.js";
import { resultCard } from "./result.js";
import { retryScreen } from "./retry.js";
import { remarkAfter, reviewProgress, startReview, stopReview } from "./review.js";
import { table } from "./table.js";

/** @param {import("../core/games.js").Game} game */
export function analyseView(game, query) {
  const position = positionOf(game);
  const review = game.lines[0].length > 0 && (() => startReview(game.id));
  const actions = h(
    "div",
    { class: "row actions" },
    game.reviewing ? button("Stop review", () => stopReview(game.id)) : button("Review", review),
    link("New game", "#setup"),
    downloadGame(game),
    uploadGame("analyse"),
  );
  if (!position.view) return [progressOf(position.request, "Opening the game…"), actions];

  const remark = position.isCurrent ? remarkAfter(game, game.at) : undefined;
  const fault = remark?.mark ? remark : undefined;
  if (fault && query.get("retry") === String(fault.number)) return retryScreen(position, fault);

  const thoughts = thoughtsOn(position, { withRace: true, fault });
  const isOver = position.view.winner !== null;
  const play = position.isOpen && ((move) => playTo(game.id, [...game.at, move]));
  const turn = { play, advised: selectedIn(position, thoughts)?.move, fault: fault?.move };
  const reviewThisLine = () => {
    goTo(game.id, game.at, { asMain: true });
    startReview(game.id);
  };
  const isReviewed = game.reviewing || String(game.review?.line) === String(game.at);
  const graph = reviewProgress(game) ?? (game.review && chanceGraph(position));
  return layout(position, {
    main: [
      table(position, turn),
      reviewCard(position),
      circleCard(position, { canCorrect: true }),
      !isOver && raceCard(position, thoughts.race),
    ],
    side: [
      isOver ? resultCard(position, !isReviewed && reviewThisLine) : adviceCard(position, thoughts, play),
      remarkCard(position, thoughts),
      !isOver && candidatesCard(position, thoughts),
      movesCard(position),
      stepper(game, { above: graph, hasKeys: !position.state.hand }),
      actions,
    ],
  });
}
