// The conditions that a question may add to its achievements, written as on the command line.
import { h } from "../core/dom.js";
import { counted, field, row, tick } from "../parts/controls.js";
import { textField, toggled } from "./question.js";

const LINES = ["rows", "columns", "diagonals", "boxes"];
const PLAYED_LINES = ["rows", "columns"];
const ON_LINES = {
  "distinct-pips": "No pip twice",
  "distinct-colours": "No colour twice",
  "equal-totals": "Equal pip totals",
  striped: "Two colours in turn",
};
const ON_THE_WHOLE = {
  "colours-apart": "No two touching tiles share a colour",
  "symmetric:mirror": "The outline is its own mirror image",
  "symmetric:half-turn": "The outline is the same after a half turn",
};
const HOLES = "holes:";
const TOTALS = "equal-totals:";

/** One for each box of the form, from conditions that may name several kinds of lines. */
export function ticksOf(conditions) {
  return conditions.flatMap((condition) => {
    const [kind, lines] = condition.split(":");
    return Object.hasOwn(ON_LINES, kind) && lines
      ? lines.split(",").map((each) => `${kind}:${each}`)
      : condition;
  });
}

/** The ticks for equal totals are one condition, for only then do the diagonals share the others' total. */
export function conditionsOf(ticks) {
  const totals = LINES.filter((lines) => ticks.includes(TOTALS + lines));
  const others = ticks.filter((each) => !totals.some((lines) => each === TOTALS + lines));
  return totals.length ? [...others, TOTALS + totals.join(",")] : others;
}

const listed = (words) => new Intl.ListFormat("en-GB").format(words);

/** The library's text, with each condition's name in the words of the form. */
export function inFormWords(text) {
  const onLines = new RegExp(`(${Object.keys(ON_LINES).join("|")}):(\\w+(?:,\\w+)*)`, "g");
  return text
    .replace(onLines, (_, kind, lines) => `${ON_LINES[kind].toLowerCase()} in ${listed(lines.split(","))}`)
    .replace(new RegExp(Object.keys(ON_THE_WHOLE).join("|"), "g"), (name) => ON_THE_WHOLE[name].toLowerCase())
    .replace(/holes:(\d+)/g, (_, count) => `at least ${counted(Number(count), "hole")}`);
}

/** A solitaire cannot steer for every condition, so its form has fewer. */
export function conditionsForm({ conditions, within }, set, { isPlayed = false } = {}) {
  const kindsOfLine = isPlayed ? PLAYED_LINES : LINES;
  const onTheWhole = Object.entries(ON_THE_WHOLE).filter(
    ([name]) => !isPlayed || !name.startsWith("symmetric"),
  );
  const box = (condition, name, words) =>
    tick(
      name,
      conditions.includes(condition),
      (on) => set({ conditions: toggled(conditions, condition, on) }),
      words,
    );
  const onLines = ([kind, words]) =>
    h(
      "tr",
      {},
      h("th", {}, words),
      kindsOfLine.map((lines) => h("td", {}, box(`${kind}:${lines}`, `${words} in ${lines}`, ""))),
    );
  const holes = conditions.find((condition) => condition.startsWith(HOLES));
  const setHoles = ({ target }) => {
    const others = toggled(conditions, holes, false);
    set({ conditions: target.value ? [...others, HOLES + target.value] : others });
  };
  return [
    h(
      "table",
      { class: "conditions" },
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          h("th"),
          kindsOfLine.map((lines) => h("th", {}, lines)),
        ),
      ),
      h("tbody", {}, Object.entries(ON_LINES).map(onLines)),
    ),
    h(
      "div",
      {},
      onTheWhole.map(([condition, words]) => box(condition, words, words)),
    ),
    row(
      field("Holes, at least", {
        type: "number",
        min: 1,
        value: holes?.slice(HOLES.length),
        oninput: setHoles,
      }),
      !isPlayed && textField("Fits within", "rows x columns", within, (box) => set({ within: box })),
    ),
  ];
}
