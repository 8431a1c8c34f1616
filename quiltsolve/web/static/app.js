// Shows the view that the address names.
import { addressOfGame, amend, readAddress } from "./core/address.js";
import { h, render } from "./core/dom.js";
import { facts } from "./core/facts.js";
import { allGames, gameWithId } from "./core/games.js";
import { adoptReleasedGames } from "./core/released.js";
import { whileShown } from "./core/requests.js";
import { redraw, scratch, startDrawing } from "./core/screen.js";
import { hasUnsaved } from "./core/store.js";
import { gameListView } from "./game-list.js";
import { dismissNotice, notice } from "./parts/notice.js";
import { delayOf } from "./parts/problems.js";
import { analyseView } from "./patchwork/analyse.js";
import { playView } from "./patchwork/play.js";
import { drillView } from "./patchwork/review/drill.js";
import { reportView } from "./patchwork/review/report.js";
import { challengeView } from "./patchwork/start/challenge.js";
import { setupView } from "./patchwork/start/setup.js";
import { atlasView } from "./quilt/atlas.js";
import { dealView } from "./quilt/deal.js";
import { lastQuestion, possibleView } from "./quilt/possible.js";
import { solitaireView } from "./quilt/solitaire.js";

const warning = (words) => h("p", { class: "problem", role: "alert" }, words);

/** A view of the game that the address names, or else of the last one used, or else of a way to start one. */
const ofGame = (name, gameView, startView) => (query) => {
  const id = query.get("game");
  const game = id ? gameWithId(id) : allGames().find(({ view }) => view === name);
  if (!game) return id ? [warning("This browser does not hold that game."), gameListView()] : startView();
  if (game.deleted) return [warning("That game is under Deleted games."), gameListView()];
  if (game.view !== name || !id) amend(addressOfGame(game));
  return game.view === name && gameView(game, query);
};

/** Each view, and the tab that it belongs to. */
const VIEWS = {
  analyse: ["analyse", ofGame("analyse", analyseView, setupView)],
  setup: ["analyse", setupView],
  play: ["play", ofGame("play", playView, challengeView)],
  challenge: ["play", challengeView],
  possible: ["possible", possibleView],
  atlas: ["possible", atlasView],
  solitaire: ["solitaire", ofGame("solitaire", solitaireView, dealView)],
  deal: ["solitaire", dealView],
  games: ["games", gameListView],
  report: ["games", reportView],
  drill: ["games", drillView],
};

let isReady = false;

async function open(answer) {
  Object.assign(facts, answer);
  await adoptReleasedGames();
  isReady = true;
  redraw();
}

function drawPage() {
  // The tab leads here until the first drawing, so that an early tap cannot clear the stored question.
  if (readAddress().view === "last-question") amend(lastQuestion());
  const { view, query } = readAddress();
  const [tab, draw] = Object.hasOwn(VIEWS, view) ? VIEWS[view] : VIEWS.analyse;
  const screen = [view, ...["game", "retry", "number", "seed"].map((key) => query.get(key))].join();
  scratch(["screen", screen], () => {
    scrollTo(0, 0);
    dismissNotice();
  });
  const content = isReady ? draw(query) : delayOf(whileShown("facts", {}, open));
  document.querySelector("nav [data-tab=possible]").href = lastQuestion();
  for (const link of document.querySelectorAll("nav a")) {
    link.setAttribute("aria-current", link.dataset.tab === tab);
  }
  render(
    document.querySelector("main"),
    notice(),
    hasUnsaved() &&
      warning("This browser's storage is full or switched off. Download your game before you leave."),
    h("div", { class: "stack", key: screen }, content),
  );
}

startDrawing(drawPage);
