// The analysis board: the user moves for both seats, and the engine advises.
import { h } from "../core/dom.js";
import { playTo, shownLine } from "../core/games.js";
import { isSameLine } from "../core/tree.js";
import { button, link } from "../parts/controls.js";
import { stepper } from "../parts/move-list.js";
import { progressOf } from "../parts/problems.js";
import { adviceCard, candidatesCard, selectedIn } from "./advice/advice.js";
import { thoughtsOn } from "./advice/engine.js";
import { raceCard } from "./advice/race.js";
import { explanationOf, ledgerCard } from "./advice/why.js";
import { downloadGame, namesCard, uploadGame } from "./files.js";
import { retryScreen } from "./review/exercise.js";
import { faultCard, hidesAnswer, remarkCard, reviewCard } from "./review/remarks.js";
import { remarkAfter, reviewOf, startReview, stopReview } from "./review/review.js";
import { budgetPicker, cardPicker, isAutomasTurn } from "./table/automa.js";
import { circleCard } from "./table/circle.js";
import { layout, movesCard } from "./table/layout.js";
import { positionOf } from "./table/position.js";
import { resultCard } from "./table/result.js";
import { rulesCard } from "./table/rules.js";
import { table } from "./table/table.js";

/** @param {import("../core/games.js").Game} game */
export function analyseView(game, query) {
  const position = positionOf(game);
  const review = shownLine(game).length > 0 && (() => startReview(game.id));
  const actions = h(
    "div",
    { class: "row actions" },
    game.reviewing ? button("Stop review", () => stopReview(game.id)) : button("Review", review),
    link("New game", "#setup"),
    downloadGame(game),
    uploadGame(),
  );
  if (!position.view) return [progressOf(position.request, "Opening the game…"), actions];

  const remark = remarkAfter(game, game.at);
  const fault = remark?.mark ? remark : undefined;
  if (fault && query.get("retry") === String(fault.number)) return retryScreen(position, fault);

  const isHidden = hidesAnswer(position) && Boolean(fault);
  const [{ automa }, isCardDue] = [position.view, isAutomasTurn(position.view)];
  const thoughts =
    isHidden || isCardDue
      ? {}
      : thoughtsOn(position, { withRace: !automa, remark: automa && remark?.player ? undefined : remark });
  const explanation = explanationOf(position, thoughts);
  const isOver = position.view.winner !== null;
  const isAdvised = !isOver && !isHidden && !isCardDue;
  const play = position.isOpen && !isCardDue && ((move) => playTo(game.id, [...game.at, move]));
  const turn = { play, advised: selectedIn(position, thoughts), fault: position.isCurrent && fault?.move };
  const isReviewed = game.reviewing || (reviewOf(game)?.complete && isSameLine(game.review.line, game.at));
  let headline;
  if (isHidden) headline = faultCard(position, fault);
  else if (isOver) headline = resultCard(position, !isReviewed && review);
  else if (isCardDue) headline = cardPicker(position);
  else headline = adviceCard(position, thoughts, play);
  return layout(position, {
    main: [
      table(position, turn),
      reviewCard(position),
      ledgerCard(position, explanation),
      circleCard(position, { canCorrect: true }),
      isAdvised && !automa && raceCard(position, thoughts.race),
      namesCard(game),
      rulesCard(position.view),
    ],
    side: [
      headline,
      budgetPicker(position),
      !isHidden && remarkCard(position),
      isAdvised && candidatesCard(position, thoughts, explanation),
      movesCard(position),
      stepper(game, { hasKeys: !position.state.hand }),
      actions,
    ],
    style: "analysing",
  });
}
