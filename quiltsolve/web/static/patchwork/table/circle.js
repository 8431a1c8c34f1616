// The circle as a strip in order from the pawn, and correcting one entry of it.
import { h } from "../../core/dom.js";
import { facts } from "../../core/facts.js";
import { correctGame } from "../../core/games.js";
import { ignoreSecondTap } from "../../core/taps.js";
import { button, card, faint, spread } from "../../parts/controls.js";
import { announce } from "../../parts/notice.js";
import { patchButton } from "./art.js";
import { patchOf, patchWithId } from "./moves.js";

/** In a new game the pawn stands after the smallest patch, so that one is always last. */
export const SMALLEST = 1;

export const allPatches = () => Object.values(facts.patches);

/** The circle with `right` in place of `wrong`. If `right` stood elsewhere, the two swap. */
export function corrected(circle, wrong, right) {
  const swap = { [wrong]: right, [right]: wrong };
  return circle.map((id) => swap[id] ?? id);
}

/** @param {(id: number) => (() => void) | null} actionOf */
export function strip(ids, chosen, actionOf, drawn) {
  const entry = (id, index) => {
    const attributes = { "aria-label": `Place ${index + 1}: patch ${id}`, "aria-pressed": id === chosen };
    return h("li", {}, patchButton(patchWithId(id), actionOf(id), attributes, index + 1));
  };
  return h("ol", { class: "strip", drawn }, ids.map(entry));
}

/** Moves that bought neither patch stay legal, for the offer goes by places in the circle. */
function correct(game, wrong, right) {
  const mend = (line) => {
    const cut = line.findIndex((move) => [wrong, right].includes(patchOf(move)?.id));
    return cut < 0 ? line : line.slice(0, cut);
  };
  const start = { ...game.start, circle: corrected(game.start.circle, wrong, right) };
  const isOldKept = correctGame(game.id, start, mend);
  announce(
    isOldKept
      ? "Later moves bought that patch, so the game as it was stays in your list."
      : "The circle is corrected.",
  );
}

/** @param {import("./position.js").Position} position */
export function circleCard({ game, view, state, isCurrent }, { canCorrect = false } = {}) {
  const left = [...view.offer, ...view.rest];
  if (!left.length) return null;
  const isMidway = Boolean(game.start.start);
  const isFree = (id) => isMidway || id !== SMALLEST;
  const choose = (id) => () => {
    ignoreSecondTap();
    state.wrong = id;
  };
  const isBought = (id) => game.start.circle.includes(id) && !left.includes(id);
  const others = allPatches().filter(({ id }) => isFree(id) && !isBought(id) && id !== state.wrong);
  const replace = (patch) =>
    patchButton(patch, () => correct(game, state.wrong, patch.id), {
      "aria-label": `Really patch ${patch.id}`,
    });
  return card(
    "circle",
    spread(h("h3", {}, "The circle"), canCorrect && h("small", {}, "Tap a patch to correct it")),
    strip(left, state.wrong, (id) => canCorrect && isCurrent && isFree(id) && choose(id)),
    state.wrong && [
      spread(
        faint(`Which patch really lies in place ${left.indexOf(state.wrong) + 1}? The two swap.`),
        button("Cancel", choose(null)),
      ),
      h("div", { class: "shelf" }, others.map(replace)),
    ],
  );
}
