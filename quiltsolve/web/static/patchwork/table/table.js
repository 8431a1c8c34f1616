// Both quilts and the offer, and placing a patch by pointer or keyboard.
import { h } from "../../core/dom.js";
import { shortcuts } from "../../core/screen.js";
import { button, card, counted, spread } from "../../parts/controls.js";
import { ARROWS, pointOf } from "../../parts/strokes.js";
import { board, patchButton, piece, pieceOfMove, thumbnail, track } from "./art.js";
import { automaCard } from "./automa.js";
import { Hand } from "./hand.js";
import { ADVANCE, LEATHER, patchOf, patchWithId } from "./moves.js";
import { score, standingInWords } from "./players.js";

/**
 * @typedef {import("./position.js").Position} Position
 * @typedef {object} Turn
 * @property {((move: string) => void) | null} play null while the user may not move
 * @property {string} [advised] a move to outline
 * @property {string} [fault] a move to outline as the worse one
 * @property {number} [since] the moves after this many are marked as new; by default only the last
 * @property {any} [tool] one more button beside Sew
 * @property {number} [firstSeat] whose quilt a phone shows first; by default the mover's
 */

const DRAG_CELLS = 0.4; // a press that moves less is a click

/** The move that would sew the patch in hand where it lies, if that is legal. */
export function heldMove({ state, view }) {
  return view.legal.includes(state.hand?.move) ? state.hand.move : null;
}

/**
 * @param {Position} position
 * @param {Turn} turn
 */
export function table(position, turn) {
  return [
    track(position.view),
    position.view.winner === null &&
      h(
        "p",
        { class: "standing" },
        "Score now: ",
        h("b", {}, standingInWords(position.view, position.names)),
      ),
    h(
      "div",
      { class: "quilts" },
      quiltCard(position, turn, 0),
      position.view.automa ? automaCard(position) : quiltCard(position, turn, 1),
    ),
    offerCard(position, turn),
  ];
}

function quiltCard(position, turn, seat) {
  const { view, names, state } = position;
  const player = view.players[seat];
  const isMover = seat === view.to_move && view.winner === null;
  const since = turn.since ?? view.movers.length - 1;
  const recent = view.game.moves.filter((_, index) => index >= since && view.movers[index] === seat);
  const picture = board(
    { "aria-label": `Quilt: ${names[seat]}`, ...(isMover && turn.play && placing(position, turn)) },
    player.pieces.map(({ cells, colour, label }) => piece(cells, colour, patchWithId(label).income)),
    recent.map((move) => pieceOfMove(move, "recent")),
    isMover && [
      turn.advised && pieceOfMove(turn.advised, "advice"),
      turn.fault && pieceOfMove(turn.fault, "fault"),
      state.hand && pieceOfMove(state.hand.move, `ghost ${heldMove(position) ? "legal" : "illegal"}`),
    ],
  );
  const isFirst = view.automa || seat === (turn.firstSeat ?? view.to_move);
  return h(
    "section",
    { class: ["card player", `seat${seat}`, isFirst ? "first" : "second", isMover && "mover"] },
    spread(
      h(
        "h2",
        {},
        names[seat],
        isMover && h("span", { class: "turn" }, view.leather_due ? "to sew leather" : "to move"),
        player.has_bonus && h("span", { class: "bonus" }, "7x7"),
      ),
      h(
        "small",
        {},
        `${counted(player.buttons, "button")} · income ${player.income}`,
        h("span", { class: "score" }, ` · score ${score(view.scores[seat])}`),
      ),
    ),
    picture,
  );
}

/**
 * The attributes of the quilt on which the user may sew. A press or a drag chooses the place. A click on the
 * patch where it lies sews it; a finger hides the patch, so by touch only the Sew button does.
 */
function placing(position, { play }) {
  const { state, view } = position;
  return {
    class: state.hand && "holding",
    onpointerdown(event) {
      if (view.leather_due) state.hand ??= new Hand(LEATHER);
      const { hand } = state;
      const isOnIt = event.pointerType === "mouse" && hand?.isPinned && hand.covers(pointOf(event));
      state.press = isOnIt ? pointOf(event) : null;
      if (!isOnIt) hand?.pinAt(pointOf(event));
    },
    onpointermove:
      state.hand &&
      ((event) => {
        const point = pointOf(event);
        if (state.press?.some((at, axis) => Math.abs(at - point[axis]) > DRAG_CELLS)) state.press = null;
        if (!event.buttons) state.hand?.hover(point, event.timeStamp);
        else if (!state.press) state.hand?.pinAt(point);
      }),
    onpointerleave: ({ timeStamp }) => state.hand?.leave(timeStamp),
    onclick: () => state.press && heldMove(position) && play(heldMove(position)),
  };
}

function offerCard(position, { play, advised, fault, tool }) {
  const { view, state } = position;
  const { hand } = state;
  const offer = view.leather_due ? [LEATHER] : view.offer.map(patchWithId);
  const putBack = hand && (() => delete state.hand);
  const picker = (patch) => {
    if (!play || !view.legal.some((move) => patchOf(move) === patch)) return null;
    if (hand?.patch === patch) return putBack;
    return () => {
      state.hand = new Hand(patch, advised && patchOf(advised) === patch ? advised : null);
    };
  };
  const advance = play && view.legal.includes(ADVANCE) && (() => play(ADVANCE));
  const sew = play && heldMove(position) && (() => play(heldMove(position)));
  const turn = hand && (() => hand.turn());
  const flip = hand && (() => hand.flip());

  const gain = view.advance && h("small", {}, `+${counted(view.advance.buttons, "button")}`);

  shortcuts({ a: advance, r: turn, f: flip, Enter: sew, Escape: putBack });
  offer.forEach((patch, slot) => {
    const pick = picker(patch);
    // The focus leaves whatever button has it, so that Enter sews.
    const pickByKey = ({ target }) => {
      target.blur();
      pick();
    };
    shortcuts({ [slot + 1]: pick && pickByKey });
  });
  for (const [key, step] of Object.entries(ARROWS)) shortcuts({ [key]: hand && (() => hand.nudge(step)) });

  if (view.winner !== null) return tool && card("offer", h("div", { class: "tools" }, tool));
  return card(
    "offer",
    h(
      "div",
      { class: "patches" },
      offer.map((patch) =>
        patchButton(
          patch,
          picker(patch),
          { "aria-pressed": hand?.patch === patch },
          view.obstacles[patch.id],
        ),
      ),
      button([thumbnail(null), h("span", {}, "Advance"), gain], advance, {
        "aria-label": "Advance",
        class: ["patch advance", advised === ADVANCE && "advised", fault === ADVANCE && "faulty"],
        key: "advance",
      }),
    ),
    h(
      "div",
      { class: "tools" },
      button("Turn", turn, { title: "Key: R" }),
      button("Flip", flip, { title: "Key: F" }),
      button("Sew", sew, { class: sew && "primary", title: "Key: Enter" }),
      button("Put back", putBack, { title: "Key: Escape" }),
      tool,
    ),
  );
}
