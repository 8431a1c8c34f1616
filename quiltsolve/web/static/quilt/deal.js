// Starting a solitaire: dealt by the server, or mirrored from a real table.
import { addressOfGame, visit } from "../core/address.js";
import { h } from "../core/dom.js";
import { addGame } from "../core/games.js";
import { ask, Request } from "../core/requests.js";
import { scratch } from "../core/screen.js";
import { storedForm } from "../core/store.js";
import { ignoreSecondTap } from "../core/taps.js";
import { button, card, link, primary, row } from "../parts/controls.js";
import { uploadButton } from "../parts/files.js";
import { problemOf, progressOf } from "../parts/problems.js";
import { tileButton } from "./art.js";
import { addressOfQuestion } from "./possible.js";
import { PLAIN_WIN, questionForm, refusalOfQuestion } from "./question.js";

const CHECK_SECONDS = 2;
const form = storedForm("deal", PLAIN_WIN);

const openNew = (start, moves = []) => visit(addressOfGame(addGame("solitaire", start, moves)));

export const uploadSolitaire = () =>
  uploadButton("quilt/unwind", ({ start, moves }) => openNew(start, moves));

/** Ask for each stack's face-up tile. A dealt game tells which tiles are in play. */
function mirrorCard(question, state) {
  const request = ask("quilt/new", { ...question, seed: 0 });
  const stacks = request.answer?.stacks ?? [];
  const choice = (tile, index) => {
    const choose = () => {
      state.faceUp[index] = tile.name;
    };
    return tileButton(tile, choose, { "aria-pressed": state.faceUp[index] === tile.name });
  };
  const start = () => openNew({ ...request.answer.game, deal: null, face_up: state.faceUp });
  const isComplete = stacks.length > 0 && stacks.every((_, index) => state.faceUp[index]);
  return card(
    "narrow mirror",
    h("h2", {}, "Which tile of each colour is face up?"),
    progressOf(request, "Fetching the tiles…", refusalOfQuestion),
    stacks.map(({ tiles }, index) =>
      h(
        "div",
        { class: "hand" },
        tiles.map((tile) => choice(tile, index)),
      ),
    ),
    row(
      primary("Start", isComplete && start),
      button("Back", () => delete state.faceUp),
    ),
  );
}

/** The sequel of an impossible answer is the nearest reading that allows a layout. */
function warning(question, { sequel }) {
  const words = h(
    "p",
    {},
    h("b", {}, "No deal can reach this goal in this reading."),
    sequel?.good && ` It is possible with ${sequel.setting}.`,
  );
  return h("div", { class: "problem", role: "alert" }, words, link("See why", addressOfQuestion(question)));
}

export function dealView() {
  const question = form.get();
  const state = scratch(["deal", question]);
  if (state.faceUp) return mirrorCard(question, state);

  const check = ask("quilt/possible", { ...question, seconds: CHECK_SECONDS });
  const isImpossible = check.answer?.good === false;
  const isReady = !check.isPending && !check.problem?.isRefusal;
  const deal = () => {
    ignoreSecondTap();
    state.request = new Request("quilt/new", question, ({ game }) => openNew(game));
  };
  const mirror = () => {
    ignoreSecondTap();
    state.faceUp = [];
    scrollTo(0, 0);
  };
  return card(
    "narrow",
    h("h2", {}, "A new solitaire"),
    questionForm(question, form.set),
    h(
      "div",
      { class: "stack pinned-foot" },
      isImpossible
        ? warning(question, check.answer)
        : progressOf(check, "Checking that it can be won…", refusalOfQuestion),
      problemOf(state.request, refusalOfQuestion),
      row(
        primary(isImpossible ? "Deal anyway" : "Shuffle and deal", isReady && deal),
        button("Mirror a real table", isReady && mirror),
        uploadSolitaire(),
      ),
    ),
  );
}
