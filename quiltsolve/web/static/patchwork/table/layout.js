import { h } from "../../core/dom.js";
import { moveList } from "../../parts/move-list.js";
import { delayOf } from "../../parts/problems.js";
import { MARK_STYLES, remarkOn } from "../review/review.js";
import { thumbnail } from "./art.js";
import { chanceName, fullName, patchOf } from "./moves.js";

/** On a phone the style sheet deals the cards of both columns into one. */
export function layout(position, { main, side, style }) {
  const column = (name, cards) => h("div", { class: `column ${name}` }, cards);
  return [
    delayOf(position.request),
    h(
      "div",
      { class: ["game patchwork", style, position.state.hand && "holds"], "aria-busy": !position.isCurrent },
      column("main", main),
      column("side", side),
    ),
  ];
}

/** @param {import("./position.js").Position} position */
export function movesCard({ game, seatAt }) {
  return moveList(game, (path) => {
    const move = path.at(-1);
    const mark = remarkOn(game, path)?.mark;
    return {
      name: fullName(move) + (mark ?? ""),
      face: [
        chanceName(move) ? h("small", { class: "chance" }, chanceName(move)) : thumbnail(patchOf(move)),
        mark && h("b", { class: MARK_STYLES[mark] }, mark),
      ],
      style: `seat${seatAt(path.slice(0, -1))}`,
    };
  });
}
