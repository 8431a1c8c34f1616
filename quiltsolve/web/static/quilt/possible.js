// "Is it possible?" The address holds the whole question, so it can be bookmarked and shared.
import { addressOf, amend } from "../core/address.js";
import { h } from "../core/dom.js";
import { scratch } from "../core/screen.js";
import { button, card, link, primary, spread } from "../parts/controls.js";
import { answerCards } from "./answer.js";
import { conditionsForm } from "./conditions.js";
import { patternForm } from "./pattern.js";
import { questionForm } from "./question.js";

export function addressOfQuestion({ pattern, conditions, ...plain }, solution = 0) {
  const rows = pattern?.map((marks) => marks.join(" ")).join("/");
  return addressOf("possible", { ...plain, with: conditions?.join(" "), pattern: rows, solution });
}

function patternIn(text) {
  const rows = text.split("/").map((marks) => marks.trim().split(/\s+/));
  const width = Math.max(...rows.map((marks) => marks.length));
  return rows.map((marks) => Array.from({ length: width }, (_, column) => marks[column] || "."));
}

function questionIn(query) {
  return {
    goals: query.get("goals")?.split(",") ?? [],
    neighbours: query.get("neighbours") ?? "one",
    wrap: query.has("wrap"),
    corners: query.has("corners"),
    tiles: query.get("tiles"),
    shape: query.get("shape"),
    within: query.get("within"),
    conditions: query.get("with")?.split(" ") ?? [],
    pattern: query.get("pattern") ? patternIn(query.get("pattern")) : null,
  };
}

export function possibleView(query) {
  const question = questionIn(query);
  const solution = Math.max(Number.parseInt(query.get("solution"), 10) || 0, 0);
  const set = (changes) => amend(addressOfQuestion({ ...question, ...changes }));
  // A phone has room for the form or the answer. A link to a question opens on its answer.
  const state = scratch("possible", () => ({ showsAnswer: query.size > 0 }));
  const show = (showsAnswer) => () => {
    state.showsAnswer = showsAnswer;
    scrollTo(0, 0);
  };
  const form = card(
    "question",
    spread(h("h2", {}, "Is it possible?"), link("The atlas", "#atlas")),
    questionForm(question, set),
    h("h3", {}, "Conditions"),
    conditionsForm(question, set),
    h("h3", {}, "Outline and pins"),
    patternForm(question, (pattern) => set({ pattern })),
  );
  return h(
    "div",
    { class: ["asking", state.showsAnswer ? "shows-answer" : "shows-form"] },
    form,
    h(
      "div",
      { class: "stack answers", "aria-live": "polite" },
      answerCards(question, solution, (number) => amend(addressOfQuestion(question, number))),
    ),
    h(
      "div",
      { class: "switch" },
      state.showsAnswer ? button("Change the question", show(false)) : primary("Show the answer", show(true)),
    ),
  );
}
