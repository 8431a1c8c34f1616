// "Is it possible?" The address holds the whole question, so it can be bookmarked and shared.
import { addressOf, amend, readAddress } from "../core/address.js";
import { h } from "../core/dom.js";
import { scratch } from "../core/screen.js";
import { read, write } from "../core/store.js";
import { button, card, link, primary, row, spread } from "../parts/controls.js";
import { changeWithUndo } from "../parts/notice.js";
import { answerCards } from "./answer.js";
import { conditionsForm, conditionsOf, ticksOf } from "./conditions.js";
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
    conditions: ticksOf(query.get("with")?.split(" ") ?? []),
    pattern: query.get("pattern") ? patternIn(query.get("pattern")) : null,
  };
}

/** The question in the address, as a form. */
const asked = {
  get: () => questionIn(readAddress().query),
  set: (changes) => amend(addressOfQuestion({ ...asked.get(), ...changes })),
};

/** The address that the tab leads to. */
export const lastQuestion = () => `#possible${read("question")?.query ?? ""}`;

export function possibleView(query) {
  const question = questionIn(query);
  const solution = Math.max(Number.parseInt(query.get("solution"), 10) || 0, 0);
  const { set } = asked;
  const text = String(query);
  scratch(["last question", text], () => write("question", { query: text && `?${text}` }));
  const clear = () => changeWithUndo("The question is cleared.", asked, questionIn(new URLSearchParams()));
  // A phone has room for the form or the answer. A link to a question opens on its answer.
  const state = scratch("possible", () => ({ showsAnswer: text !== "" }));
  const show = (showsAnswer) => () => {
    state.showsAnswer = showsAnswer;
    scrollTo(0, 0);
  };
  const form = card(
    "question",
    spread(h("h2", {}, "Is it possible?"), row(button("Reset", text && clear), link("The atlas", "#atlas"))),
    questionForm(question, set),
    h("h3", {}, "Conditions"),
    conditionsForm(question, set),
    h("h3", {}, "Outline and pins"),
    patternForm(asked),
  );
  return h(
    "div",
    { class: ["asking", state.showsAnswer ? "shows-answer" : "shows-form"] },
    form,
    h(
      "div",
      { class: "stack answers", "aria-live": "polite" },
      answerCards({ ...question, conditions: conditionsOf(question.conditions) }, solution, (number) =>
        amend(addressOfQuestion(question, number)),
      ),
    ),
    h(
      "div",
      { class: "switch" },
      state.showsAnswer ? button("Change the question", show(false)) : primary("Show the answer", show(true)),
    ),
  );
}
