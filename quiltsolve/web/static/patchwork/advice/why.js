// Why one move is better than another: sentences, and the ledger as a chart between the two expected lines.
import { h } from "../../core/dom.js";
import { facts } from "../../core/facts.js";
import { ask } from "../../core/requests.js";
import { scratch } from "../../core/screen.js";
import { bars } from "../../parts/bars.js";
import { capitalised, card, disclosure, figures } from "../../parts/controls.js";
import { moveLine, thumbnail } from "../table/art.js";
import { placeOf, shortName } from "../table/moves.js";
import { withNames } from "../table/players.js";
import { fileOf } from "../table/position.js";
import { marginOf, signed } from "./worth.js";

const TURNS_SHOWN = 4;
const LABELS = { rest: "the rest" };

/** The explanation of the selected move. Until it has come, that of a shallower search keeps its place, unseen. */
export function explanationOf({ game }, { found, selected }) {
  if (!selected?.answer) return undefined;
  const file = fileOf(game, game.at);
  const shown = scratch(["explanation", file, selected.answer.move]);
  const request = ask("patchwork/explain", { game: file, listed: found.moves, move: selected.answer });
  if (!request.isPending) shown.answer = request.answer;
  return shown.answer && { ...shown.answer, isStale: request.isPending };
}

/** The library's text, with a picture before the name of each patch. */
function illustrated(text) {
  const patches = Object.values(facts.patches);
  const names = patches.map(({ name }) => name.replace(/^the /, "").replace(/[^\w ]/g, "\\$&"));
  return text.split(new RegExp(`\\b(${names.join("|")})`)).map((part, index) => {
    const patch = index % 2 === 1 && patches.find(({ name }) => name.replace(/^the /, "") === part);
    return patch ? [thumbnail(patch), part] : part;
  });
}

export const reasons = (sentences, names) =>
  h("p", { class: "why" }, illustrated(withNames(sentences.join(" "), names)));

/** A line of play, with whose each turn is. */
export function turnList(turns, names) {
  const entry = ({ player, text }) =>
    h("li", {}, h("b", { class: `seat${player}` }, names[player]), ": ", illustrated(text));
  return h("ol", { class: "turns" }, turns.map(entry));
}

/** @param {import("../table/position.js").Position} position */
export function ledgerCard({ names }, explanation) {
  if (!explanation?.ledger) return null;
  const { ledger, comparison, lines } = explanation;
  const [better, worse] = comparison.moves.map((candidate, index) =>
    h(
      "div",
      { class: ["line", index ? "against" : "for"] },
      moveLine(
        candidate.move,
        `${capitalised(shortName(candidate.move))} ${marginOf(candidate)}`,
        placeOf(candidate.move),
      ),
      turnList(lines[index].slice(0, TURNS_SHOWN), names),
    ),
  );
  const entries = ledger.map(({ name, points }) => [
    capitalised(LABELS[name] ?? name),
    points,
    signed(points, 1),
  ]);
  const rows = comparison.rows.map(({ name, values }) => [name, ...values]);
  return card(
    explanation.isStale ? "ledger stale" : "ledger",
    h("h3", {}, "Where the points come from"),
    h("div", { class: "sides" }, better, bars("Points in favour of the better move", entries), worse),
    disclosure(
      "Figures and the whole lines",
      rows.length > 0 && figures([["", ...comparison.titles], ...rows]),
      h(
        "div",
        { class: "halves" },
        lines.map((turns) => turnList(turns, names)),
      ),
    ),
  );
}
