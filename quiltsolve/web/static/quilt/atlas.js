// The atlas: each achievement in each reading, as links to the questions.
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { whileShown } from "../core/requests.js";
import { read, write } from "../core/store.js";
import { card, faint } from "../parts/controls.js";
import { progressOf } from "../parts/problems.js";
import { addressOfQuestion } from "./possible.js";

const MARKS = { possible: ["yes", "good"], impossible: ["no", "bad"], unknown: ["?", "faint"] };
const SWITCHES = {
  "as written": "A new tile must stitch to one of the tiles that it touches along an edge.",
  all: "It must stitch to every tile that it touches.",
  corners: "Tiles touch at their corners too.",
  wrap: "The highest and the lowest pip count are one apart.",
};

function switchesOf({ neighbours, corners, wrap }) {
  const on = [neighbours === "all" && "all", corners && "corners", wrap && "wrap"].filter(Boolean);
  return on.length ? on : ["as written"];
}

export function atlasView() {
  // The verdicts of the last visit show at once, while the server works them out again.
  const request = whileShown("quilt/atlas", { tiles: "nestortiles" }, (verdicts) =>
    write("atlas", { verdicts }),
  );
  const verdicts = read("atlas")?.verdicts;
  const heading = (reading) =>
    h(
      "th",
      {},
      switchesOf(reading).map((word) => h("div", {}, word)),
    );
  const line = (name) => {
    const cell = (reading, index) => {
      const [mark, tone] = MARKS[verdicts?.[name]?.[index]] ?? ["·", "faint"];
      return h(
        "td",
        {},
        h("a", { href: addressOfQuestion({ goals: [name], ...reading }), class: tone }, mark),
      );
    };
    return h("tr", {}, h("th", { title: facts.achievements[name] }, name), facts.readings.map(cell));
  };
  return card(
    "atlas",
    h("h2", {}, "The atlas"),
    h(
      "p",
      {},
      "Can each achievement be earned with Nestortiles? The rules leave three things open, and each column is one way to read them:",
    ),
    h(
      "dl",
      {},
      Object.entries(SWITCHES).map(([word, meaning]) => [h("dt", {}, word), h("dd", {}, meaning)]),
    ),
    faint("Tap a yes for its layout, or a no for its proof. A ? means that the search ran out of time."),
    (!verdicts || request.problem) && progressOf(request, "Working it out…"),
    h(
      "table",
      {},
      h("thead", {}, h("tr", {}, h("th"), facts.readings.map(heading))),
      h("tbody", {}, Object.keys(facts.achievements).map(line)),
    ),
  );
}
