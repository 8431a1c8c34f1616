// The engine's levels as a ladder, with the user's results and the level to try next.
import { h } from "../../core/dom.js";
import { facts } from "../../core/facts.js";
import { allGames } from "../../core/games.js";
import { standingOf, updateStandings } from "../../core/standings.js";
import { button, capitalised } from "../../parts/controls.js";
import { levelsOf } from "../table/players.js";

/** The level `steps` above this one, as far as the ladder goes. */
export function levelAbove(level, steps) {
  const names = Object.keys(facts.levels);
  return names[Math.min(Math.max(names.indexOf(level) + steps, 0), names.length - 1)];
}

/** Whether the engine played all of this game, and at one level. */
export const isRated = (game) => !game.start.automa && !game.opponent.from && levelsOf(game).length === 1;

/** The level of each such game, the newest first, and whether the user won it: null while it goes on. */
function results() {
  const games = allGames().filter((game) => game.view === "play" && isRated(game));
  updateStandings(games);
  return games
    .sort((a, b) => b.created - a.created)
    .map((game) => {
      const winner = standingOf(game)?.winner ?? null;
      return { level: levelsOf(game)[0], won: winner === null ? null : winner === game.opponent.seat };
    });
}

/** One up after a win, and one down after two losses in a row. */
export function suggestedLevel() {
  const all = results();
  const [last, before] = all.filter(({ won }) => won !== null);
  if (!last) return levelAbove(all[0]?.level, 0);
  const isStuck = !last.won && before?.level === last.level && !before.won;
  return levelAbove(last.level, Number(last.won) - Number(isStuck));
}

export function ladder(chosen, choose) {
  const [finished, suggested] = [results().filter(({ won }) => won !== null), suggestedLevel()];
  const rung = ([level, summary], index) => {
    const own = finished.filter((result) => result.level === level);
    const record = own.length > 0 && `won ${own.filter(({ won }) => won).length} of ${own.length}`;
    const face = [
      h("span", {}, h("b", {}, `${index + 1}. ${capitalised(level)}`), h("small", {}, summary)),
      h(
        "span",
        { class: "worth" },
        level === suggested && h("b", { class: "good" }, "Suggested"),
        h("small", {}, record),
      ),
    ];
    return button(face, () => choose(level), {
      class: "choice",
      "aria-label": level,
      "aria-pressed": level === chosen,
    });
  };
  return h(
    "div",
    { class: "ladder", role: "group", "aria-label": "Level" },
    Object.entries(facts.levels).map(rung),
  );
}
