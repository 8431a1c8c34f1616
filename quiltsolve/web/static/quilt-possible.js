// "Is it possible?", whose question lives in the address, and the atlas of links into it.
import { ask, latestOnly } from "./api.js";
import { button, fill, h, remembered } from "./dom.js";
import { questionForm, quilt, toneOf } from "./quilt-art.js";

const addressOf = (question) => `#possible?${new URLSearchParams(Object.entries(question).filter(([, value]) => value && String(value)))}`;

function stepper(drawing, fills) {
  const last = drawing.tiles.length;
  const [picture, words] = [h("div"), h("span", { class: "faint" })];
  const slider = h("input", { type: "range", min: 1, max: last, value: last, "aria-label": "Stitching step", oninput: () => step(0) });
  function step(by) {
    slider.value = +slider.value + by;
    fill(picture, quilt(drawing, fills, { count: +slider.value }));
    fill(words, `${slider.value} of ${last}: ${drawing.tiles[slider.value - 1][2]}`);
  }
  step(0);
  return [picture, h("div", { class: "row" }, button("Back", () => step(-1)), slider, button("Next", () => step(1)), words)];
}

const answerCards = (drawing, fills) => drawing && [
  h("section", { class: "card" },
    h("h2", {}, h("span", { class: toneOf(drawing) }, drawing.verdict), `: ${drawing.subject}`),
    h("small", {}, drawing.setting),
    drawing.tiles.length ? stepper(drawing, fills) : drawing.board_legend && [quilt(drawing, fills), h("small", {}, drawing.board_legend)],
    h("p", {}, drawing.reason)),
  answerCards(drawing.sequel, fills),
];

export function possibleView({ main, facts, query, leaving }) {
  const question = {
    goals: query.get("goals")?.split(",") ?? [], neighbours: query.get("neighbours") ?? "one",
    wrap: query.has("wrap"), corners: query.has("corners"), tiles: query.get("tiles"), shape: query.get("shape"),
  };
  const nextSignal = latestOnly(leaving);
  const answer = h("div", { class: "stack", "aria-live": "polite" });

  async function solve() {
    const signal = nextSignal();
    history.replaceState(null, "", addressOf(question));
    fill(answer, h("section", { class: "card faint" }, "Searching\u2026"));
    const drawing = await ask("quilt/possible", question, signal);
    if (!signal.aborted) fill(answer, answerCards(drawing, facts.fills) ?? h("section", { class: "card faint" }, "No answer."));
  }

  const reveal = () => answer.scrollIntoView({ behavior: "smooth" });
  fill(main, h("div", { class: "aside" },
    h("section", { class: "card" }, h("div", { class: "row spread" }, h("h2", {}, "Is it possible?"), h("a", { href: "#atlas" }, "The atlas")),
      questionForm(question, facts, solve), button("Show the answer", reveal, { class: "primary" })),
    answer));
  solve().then(() => question.goals.length && answer.offsetTop > innerHeight && reveal());
}

export async function atlasView({ main, facts, leaving }) {
  const marks = { possible: ["yes", "good"], impossible: ["no", "bad"], unknown: ["?", "faint"] };
  const switches = (reading) => [reading.neighbours === "all" && "all", reading.corners && "corners", reading.wrap && "wrap"].filter(Boolean);
  const draw = (verdicts) => fill(main, h("section", { class: "card" },
    h("h2", {}, "The atlas"),
    h("p", { class: "faint" }, verdicts ? "Each achievement in each reading, with Nestortiles. Tap one for its layout or its proof." : "Working it out\u2026"),
    h("div", { class: "scroll" }, h("table", {},
      h("thead", {}, h("tr", {}, h("th"), facts.readings.map((reading) =>
        h("th", {}, (switches(reading).length ? switches(reading) : ["as", "written"]).map((word) => h("div", {}, word)))))),
      h("tbody", {}, Object.keys(facts.achievements).map((name) => h("tr", {}, h("th", {}, name), facts.readings.map((reading, at) => {
        const [mark, tone] = marks[verdicts?.[name]?.[at]] ?? ["\u00b7", "faint"];
        return h("td", {}, h("a", { href: addressOf({ goals: [name], ...reading }), class: tone }, mark));
      }))))))));
  const [kept, save] = remembered("atlas", { verdicts: null });
  draw(kept.verdicts);
  const verdicts = await ask("quilt/atlas", { tiles: "nestortiles" }, leaving);
  if (verdicts) {
    draw((kept.verdicts = verdicts));
    save();
  }
}
