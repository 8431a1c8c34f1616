// The table of one position: both quilts, the offer, and placing a patch by pointer or keyboard.
import { button, fill, h, s } from "./dom.js";
import { LEATHER, board, cellsOfMove, patchButton, piece, pointAt, thumbnail } from "./patchwork-art.js";
import { Hand } from "./patchwork-hand.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Table {
  /** `play` takes a move; it is null while the user may not move. `seat` is the quilt that a phone shows first. */
  constructor({ facts, view, names, play, seat }) {
    Object.assign(this, { facts, view, names, play, hand: null });
    this.adviceLayer = s("g");
    this.handLayer = s("g");
    this.controls = h("section", { class: "card moves" });
    this.parts = [...view.players.map((player, at) => this.#player(player, at, at === seat)), this.controls];
    if (play && view.leather_due) this.pick("leather");
    this.#drawControls();
  }

  patch(id) { return this.facts.patches[id] ?? LEATHER; }

  #player(player, seat, first) {
    const moving = seat === this.view.to_move;
    const pieces = player.pieces.map(({ cells, colour, label }) => piece(cells, colour, this.patch(label).income));
    const svg = board(`Quilt of ${this.names[seat]}`, pieces, moving && [this.adviceLayer, this.handLayer]);
    if (moving) {
      this.board = svg;
      const follow = (event) => this.#change((hand) => hand.centreOn(...pointAt(svg, event)));
      svg.onpointermove = follow;
      svg.onpointerdown = (event) => {
        if (this.hand) svg.setPointerCapture(event.pointerId);
        follow(event);
      };
      // A finger hides the preview, so by touch only the Sew button drops the patch.
      svg.onpointerup = (event) => event.pointerType === "mouse" && event.button === 0 && this.#sew();
    }
    return h("section", { class: `card player${seat} ${first ? "active" : "waiting"}` },
      h("div", { class: "row spread" },
        h("h3", { class: `seat${seat}` }, this.names[seat], player.has_bonus && " \u2605 7x7"),
        h("small", {}, `${player.buttons} buttons \u00b7 income ${player.income}`)),
      svg);
  }

  #canBuy(id) { return Boolean(this.play) && this.view.legal.some((move) => move.startsWith(`${id}:`)); }

  #drawControls() {
    const { view, hand } = this;
    this.sewButton = button("Sew", () => this.#sew(), { class: "primary", disabled: !hand?.fits });
    fill(this.controls,
      h("div", { class: "row" },
        button("Turn", () => this.#change((held) => held.turn()), { disabled: !hand }),
        button("Flip", () => this.#change((held) => held.flip()), { disabled: !hand }),
        this.sewButton,
        button("Advance", () => this.play("advance"), { disabled: !this.play || !view.legal.includes("advance") })),
      h("div", { class: "offer" }, view.offer.map((id) => patchButton(
        this.patch(id), () => this.pick(hand?.patch.id === id ? null : id),
        { disabled: !this.#canBuy(id), "aria-pressed": String(hand?.patch.id === id) }))),
      h("small", { class: "keys" }, "Keys: 1-3 pick, R turns, F flips, arrows move, Enter sews, A advances."));
  }

  get queue() {
    return h("div", { class: "queue" }, this.view.rest.map((id) => h("span", { title: `Patch ${id}` }, thumbnail(this.patch(id)))));
  }

  pick(id, move) {
    this.hand = id && this.#canBuy(id) ? new Hand(this.patch(id), this.view.legal, move) : null;
    this.board.classList.toggle("live", Boolean(this.hand));
    this.#drawControls();
    fill(this.handLayer, this.hand?.draw());
  }

  #change(how) {
    if (!this.hand) return;
    how(this.hand);
    fill(this.handLayer, this.hand.draw());
    this.sewButton.disabled = !this.hand.fits;
  }

  #sew() {
    if (this.hand?.fits) this.play(this.hand.move);
  }

  advise(move) {
    const patch = this.patch(move.split(":")[0]);
    fill(this.adviceLayer, move !== "advance" && piece(cellsOfMove(move), patch.colour, 0, "advice"));
  }

  onKey(event) {
    if (!this.play || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select, input")) return;
    const key = event.key.toLowerCase();
    if (/^[123]$/.test(key) && !this.view.leather_due) this.pick(this.view.offer[key - 1]);
    else if (key === "a" && this.view.legal.includes("advance")) this.play("advance");
    else if (!this.hand) return;
    else if (ARROWS[event.key]) this.#change((hand) => hand.nudge(...ARROWS[event.key]));
    else if (key === "r" || key === "f") this.#change((hand) => (key === "r" ? hand.turn() : hand.flip()));
    else if (key === "escape" && !this.view.leather_due) this.pick(null);
    else if (key === "enter" && (!event.target.matches("button, a") || event.target.matches(".patch"))) this.#sew();
    else return;
    if (key !== "enter") document.activeElement.blur(); // so that Enter sews
    event.preventDefault();
  }
}
