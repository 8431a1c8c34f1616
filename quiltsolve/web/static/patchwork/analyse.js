// The analysis board: the user moves for both seats, and the engine advises.
import { h } from "../core/dom.js";
import { goTo, playTo } from "../core/games.js";
import { button, link } from "../parts/controls.js";
import { stepper } from "../parts/move-list.js";
import { progressOf } from "../parts/problems.js";
import { adviceCard, candidatesCard, selectedIn } from "./advice/advice.js";
import { thoughtsOn } from "./advice/engine.js";
import { raceCard } from "./advice/race.js";
import { downloadGame, uploadGame } from "./files.js";
import { chanceGraph } from "./review/graph.js";
import { remarkCard, reviewCard } from "./review/remarks.js";
import { retryScreen } from "./review/retry.js";
import { remarkAfter, reviewProgress, startReview, stopReview } from "./review/review.js";
import { circleCard } from "./table/circle.js";
import { layout, movesCard } from "./table/layout.js";
import { positionOf } from "./table/position.js";
import { resultCard } from "./table/result.js";
import { table } from "./table/table.js";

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
