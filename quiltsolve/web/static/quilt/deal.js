// Starting a solitaire: dealt by the server, or mirrored from a real table.
import { addressOfGame, visit } from "../core/address.js";
import { h } from "../core/dom.js";
import { addGame } from "../core/games.js";
import { ask, errand } from "../core/requests.js";
import { scratch } from "../core/screen.js";
import { storedForm } from "../core/store.js";
import { button, card, disclosure, faint, link, primary, row } from "../parts/controls.js";
import { uploadButton } from "../parts/files.js";
import { delayOf, progressOf } from "../parts/problems.js";
import { tileButton } from "./art.js";
import { conditionsForm } from "./conditions.js";
import { addressOfQuestion } from "./possible.js";
import { PLAIN_WIN, questionForm, refusalOfQuestion, TYPING_MS } from "./question.js";

const CHECK_SECONDS = 2;
const form = storedForm("deal", { ...PLAIN_WIN, conditions: [] });
/** While a real table is entered, `faceUp` has the tiles so far. They belong to `question`. */
const mirror = storedForm("mirror", { isOpen: false, question: null, faceUp: [] });

const openNew = (start, moves = []) => visit(addressOfGame(addGame("solitaire", start, moves)));

export const uploadSolitaire = () =>
  uploadButton("quilt/unwind", ({ start, moves }) => openNew(start, moves));

/** Ask for each stack's face-up tile. A dealt game tells which tiles are in play. */
function mirrorCard(question) {
  const { faceUp } = mirror.get();
  const request = ask("quilt/new", { ...question, seed: 0 });
  const stacks = request.answer?.stacks ?? [];
  const choice = (tile, index) => {
    const choose = () => mirror.set({ faceUp: Object.assign([...faceUp], { [index]: tile.name }) });
    return tileButton(tile, choose, { "aria-pressed": faceUp[index] === tile.name });
  };
  const start = () => {
    openNew({ ...request.answer.game, deal: null, face_up: faceUp });
    mirror.set({ isOpen: false, faceUp: [] });
  };
  const isComplete = stacks.length > 0 && stacks.every((_, index) => faceUp[index]);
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
      button("Back", () => mirror.set({ isOpen: false })),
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

function beginMirror(question) {
  const { question: earlier, faceUp } = mirror.get();
  mirror.set({
    isOpen: true,
    question,
    faceUp: JSON.stringify(earlier) === JSON.stringify(question) ? faceUp : [],
  });
  scrollTo(0, 0);
}

export function dealView() {
  if (mirror.get().isOpen) return mirrorCard(mirror.get().question);

  const question = form.get();
  const [state, dealing] = [scratch(["deal", question]), errand(["deal", question])];
  const check = ask("quilt/possible", { ...question, seconds: CHECK_SECONDS }, TYPING_MS);
  const isImpossible = check.answer?.good === false;
  const isRefused = check.problem?.isRefusal;
  // A tap that comes before the check's answer waits for it, and lapses if that is a warning.
  if (state.waiting && !check.isPending) {
    if (!isImpossible && !isRefused) state.waiting();
    state.waiting = null;
  }
  const onceChecked = (act) =>
    !isRefused && (check.isPending ? () => Object.assign(state, { waiting: act }) : act);
  const deal = () => dealing.send("quilt/new", question, ({ game }) => openNew(game));
  return card(
    "narrow",
    h("h2", {}, "A new solitaire"),
    faint(
      "Each colour is a stack with one tile face up. Lay them all, each beside a tile of another colour with one pip more or less.",
    ),
    questionForm(question, form.set),
    disclosure(
      `Conditions (${question.conditions.length})`,
      conditionsForm(question, form.set, { isPlayed: true }),
    ),
    h(
      "div",
      { class: "stack pinned-foot" },
      h(
        "div",
        { class: "check" },
        isImpossible
          ? warning(question, check.answer)
          : progressOf(check, "Checking that it can be won…", refusalOfQuestion),
      ),
      delayOf(dealing.request, refusalOfQuestion),
      h(
        "div",
        { class: "row actions" },
        primary(isImpossible ? "Deal anyway" : "Shuffle and deal", onceChecked(deal)),
        button(
          "Mirror a table",
          onceChecked(() => beginMirror(question)),
        ),
        uploadSolitaire(),
      ),
    ),
  );
}
