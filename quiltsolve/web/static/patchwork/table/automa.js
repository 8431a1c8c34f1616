// The Automa's side of the table, and naming the card that turned up at a real one.
import { h } from "../../core/dom.js";
import { facts } from "../../core/facts.js";
import { playTo } from "../../core/games.js";
import { errand } from "../../core/requests.js";
import { button, card, counted, faint, row, spread } from "../../parts/controls.js";
import { delayOf } from "../../parts/problems.js";
import { thumbnail } from "./art.js";
import { nameOfPatch, patchWithId } from "./moves.js";
import { automaInWords, score } from "./players.js";
import { fileOf } from "./position.js";

/** @typedef {import("./position.js").Position} Position */

const FILTERS = { N: "does not pass you", B: "most buttons", L: "largest" };

export const isAutomasTurn = (view) => Boolean(view.automa) && view.to_move === 1 && view.winner === null;

/** Whether a card, or the budget on the back of one, is still to be dealt. */
export const isDealDue = (view) => isAutomasTurn(view) || view.automa?.budgets.length > 0;

/** A card's face. With `onclick` it is a button. */
function face(number, onclick) {
  const { budget, filters, income } = facts.automa.cards[number];
  const rules = [...filters].map((letter) => FILTERS[letter]).join(", then ") || "no filter";
  const title = `Card ${number}: budget ${budget}, ${rules}, income ${income}`;
  const parts = [
    h("b", {}, budget),
    h("span", {}, [...filters].join(" ") || "–"),
    h("span", {}, `+${income}`),
    h("small", {}, `#${number}`),
  ];
  if (!onclick) return h("span", { class: "automa-card", role: "img", title, "aria-label": title }, parts);
  return button(parts, onclick, { class: "automa-card", title, "aria-label": `Card ${number}`, key: title });
}

const legend = () =>
  h("small", {}, "Budget, filters and income. N: does not pass you. B: most buttons. L: largest.");

/** What the Automa has done since that many moves were made. */
function turnsSince({ automa, movers }, since) {
  const before = movers.slice(0, since).filter(Boolean).length;
  return automa.turns.slice(before).map((words) => h("p", { class: "automa-turn" }, words));
}

/** @param {Position} position */
export function automaCard({ view, names }) {
  const { automa, players, movers } = view;
  const isOpen = view.winner === null && !players.some(({ has_bonus }) => has_bonus);
  const taken = (id) => h("span", { title: nameOfPatch(patchWithId(id)) }, thumbnail(patchWithId(id)));
  const lastOwn = movers.lastIndexOf(0, movers.lastIndexOf(1));
  return h(
    "section",
    { class: ["card player automa seat1 second", isAutomasTurn(view) && "mover"] },
    spread(
      h("h2", {}, names[1], players[1].has_bonus && h("span", { class: "bonus" }, "7x7")),
      h("small", {}, `${counted(players[1].buttons, "button")} · score ${score(view.scores[1])}`),
    ),
    faint(
      `Level ${automaInWords(automa)}.`,
      isOpen && ` It takes the 7x7 on space ${facts.automa.levels[automa.level].bonus_space}.`,
    ),
    turnsSince(view, lastOwn + 1),
    h("div", { class: "taken" }, automa.patches.map(taken)),
    automa.cards.length > 0 && [
      h("h3", {}, "Its next card is one of these"),
      h(
        "div",
        { class: "automa-cards" },
        automa.cards.map((number) => face(number)),
      ),
      legend(),
    ],
  );
}

/** At a real table the user says which card turned up. */
export function cardPicker({ game, view, isOpen }) {
  const dealing = errand(["deal", game.id, game.at]);
  const choose = (number) => () => isOpen && playTo(game.id, [...game.at, `card:${number}`]);
  const deal = () =>
    dealing.send("patchwork/deal", fileOf(game, game.at), (answer) => playTo(game.id, answer.game.moves));
  return card(
    "headline",
    h("div", { class: "lead" }, h("b", {}, "Which card turned up?"), button("Draw for me", isOpen && deal)),
    delayOf(dealing.request),
    h(
      "div",
      { class: "automa-cards" },
      view.automa.cards.map((number) => face(number, choose(number))),
    ),
    legend(),
  );
}

/** The advice is better for knowing what the back of the next tactical card shows. */
export function budgetPicker({ game, view, isOpen }) {
  if (!view.automa?.budgets.length || isAutomasTurn(view)) return null;
  const choice = (budget) =>
    button(String(budget), isOpen && (() => playTo(game.id, [...game.at, `budget:${budget}`])), {
      "aria-label": `Budget ${budget}`,
    });
  return card(
    "remark budgets",
    faint("Which budget is on the back of the next card?"),
    row(view.automa.budgets.map(choice)),
  );
}
