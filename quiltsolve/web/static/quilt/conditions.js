// The conditions that a question may add to its achievements, written as on the command line.
import { h } from "../core/dom.js";
import { field, row, tick } from "../parts/controls.js";
import { textField, toggled } from "./question.js";

const LINES = ["rows", "columns", "diagonals", "boxes"];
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

export function conditionsForm({ conditions, within }, set) {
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
      LINES.map((lines) => h("td", {}, box(`${kind}:${lines}`, `${words} in ${lines}`, ""))),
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
          LINES.map((lines) => h("th", {}, lines)),
        ),
      ),
      h("tbody", {}, Object.entries(ON_LINES).map(onLines)),
    ),
    h(
      "div",
      {},
      Object.entries(ON_THE_WHOLE).map(([condition, words]) => box(condition, words, words)),
    ),
    row(
      field("Holes, at least", {
        type: "number",
        min: 1,
        value: holes?.slice(HOLES.length),
        onchange: setHoles,
      }),
      textField("Fits within", "rows x columns", within, (box) => set({ within: box })),
    ),
  ];
}
