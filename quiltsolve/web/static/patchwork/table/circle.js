// The circle as a strip in order from the pawn, and correcting one entry of it.
import { h } from "../../core/dom.js";
import { facts } from "../../core/facts.js";
import { correctGame } from "../../core/games.js";
import { errand } from "../../core/requests.js";
import { lineThrough } from "../../core/tree.js";
import { button, faint, row, spread } from "../../parts/controls.js";
import { announce } from "../../parts/notice.js";
import { delayOf } from "../../parts/problems.js";
import { patchButton } from "./art.js";
import { patchWithId } from "./moves.js";
import { fileOf } from "./position.js";

/** In a new game the pawn stands after the smallest patch, so that one is always last. */
export const SMALLEST = 1;

export const allPatches = () => Object.values(facts.patches);

/** The circle with `right` in place of `wrong`. If `right` stood elsewhere, the two swap. */
export function corrected(circle, wrong, right) {
  const swap = { [wrong]: right, [right]: wrong };
  return circle.map((id) => swap[id] ?? id);
}

/** The circle with `missing` just before `next`. If it stood elsewhere, it leaves that place. */
export function inserted(circle, next, missing) {
  return circle.filter((id) => id !== missing).flatMap((id) => (id === next ? [missing, id] : id));
}

/** @param {(id: number) => (() => void) | null} actionOf */
export function strip(ids, chosen, actionOf, drawn) {
  const entry = (id, index) => {
    const attributes = { "aria-label": `Place ${index + 1}: patch ${id}`, "aria-pressed": id === chosen };
    return h("li", {}, patchButton(patchWithId(id), actionOf(id), attributes, index + 1));
  };
  return h("ol", { class: "strip", drawn }, ids.map(entry));
}

/**
 * The circles at the start that would put `missing` before `next` now. Patches that were bought may have lain
 * between the two, and the moves tell on which side of it.
 */
function insertions(first, left, next, missing) {
  const others = first.filter((id) => id !== missing);
  const circles = [];
  for (let place = others.indexOf(next); circles.length < others.length; place--) {
    circles.push(inserted(first, others.at(place), missing));
    if (left.includes(others.at(place - 1))) break;
  }
  return circles;
}

/** Take the first of these circles on which most moves stay legal. */
function correct(game, checking, circles, words) {
  const asked = { game: fileOf(game, []), circles, lines: game.lines };
  checking.send("patchwork/recircle", asked, ({ circle, kept }) => {
    const mend = (path) => path.slice(0, kept[game.lines.indexOf(lineThrough(game.lines, path))]);
    const isOldKept = correctGame(game.id, { ...game.start, circle }, mend);
    announce(isOldKept ? "Later moves do not fit, so the game as it was stays under Games." : words);
    scrollTo(0, 0);
  });
}

/** First the entry that is wrong, then the patch that really lies there, and then what became of the other. */
function correction({ game, state }, left, isFree) {
  const { wrong, right } = state;
  const [first, place] = [game.start.circle, left.indexOf(wrong) + 1];
  const checking = errand(["circle", game.id, game.at, wrong, right]);
  const cancel = button("Cancel", () => Object.assign(state, { wrong: null, right: null }));
  const option = (label, circles, words) => button(label, () => correct(game, checking, circles, words));
  if (right) {
    const isElsewhere = first.includes(right);
    return [
      faint(`Patch ${right} lies in place ${place}. What about patch ${wrong}?`),
      row(
        option(
          "It comes next",
          insertions(first, left, wrong, right),
          `Patch ${right} is put in before patch ${wrong}.`,
        ),
        isFree(wrong) &&
          option(
            isElsewhere ? "The two swap" : "It is not there",
            [corrected(first, wrong, right)],
            isElsewhere
              ? `Patches ${right} and ${wrong} have swapped.`
              : `Patch ${right} replaces patch ${wrong}.`,
          ),
        cancel,
      ),
      delayOf(checking.request),
    ];
  }
  const isBought = (id) => first.includes(id) && !left.includes(id);
  const others = allPatches().filter(({ id }) => isFree(id) && !isBought(id) && id !== wrong);
  const choice = (patch) =>
    patchButton(patch, () => Object.assign(state, { right: patch.id }), {
      "aria-label": `Really patch ${patch.id}`,
    });
  const remove =
    game.start.start &&
    option("Take it out", [first.filter((id) => id !== wrong)], `Patch ${wrong} is taken out.`);
  return [
    spread(faint(`Which patch really lies in place ${place}?`), row(remove, cancel)),
    delayOf(checking.request),
    h("div", { class: "shelf" }, others.map(choice)),
  ];
}

/** @param {import("./position.js").Position} position */
export function circleCard(position, { canCorrect = false } = {}) {
  const { game, view, state, isCurrent } = position;
  const left = [...view.offer, ...view.rest];
  if (!left.length) return null;
  const isFree = (id) => Boolean(game.start.start) || id !== SMALLEST;
  const choose = (id) => () => Object.assign(state, { wrong: id, right: null });
  const drawn = (element) => {
    if (state.right && element.dataset.right !== String(state.right))
      element.scrollIntoView({ block: "nearest" });
    element.dataset.right = state.right;
  };
  return h(
    "section",
    { class: "card circle", drawn },
    spread(h("h3", {}, "The circle"), canCorrect && h("small", {}, "Tap a patch to correct it")),
    strip(left, state.wrong, (id) => canCorrect && isCurrent && choose(id)),
    state.wrong && correction(position, left, isFree),
  );
}
