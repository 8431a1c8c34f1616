// Entering a real table: the circle by its pictures and, midway, both quilts.
import { button, fill, h, menu, remembered, s, tick } from "./dom.js";
import { SIDE, board, cellsOf, patchButton, piece, pointAt } from "./patchwork-art.js";

const freshPlayer = () => ({ quilt: Array(SIDE).fill(".".repeat(SIDE)), buttons: 5, income: 0, time: 0 });
const freshDraft = () => ({
  circle: [], edition: "current", midway: false,
  start: { to_move: 0, bonus: null, leather_due: false, players: [freshPlayer(), freshPlayer()] },
});
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

function painter(player, seat, save) {
  const cloth = s("g");
  const svg = board(`Paint player ${seat + 1}'s quilt. Arrow keys move, and space paints`, cloth);
  let brush, cursor;
  const redraw = () => fill(cloth, piece(cellsOf(player.quilt), "#9d97ad"), cursor && piece([cursor], "none", 0, "advice"));
  const paint = ([r, c]) => {
    if (!player.quilt[r]?.[c]) return;
    brush ??= player.quilt[r][c] === "." ? "#" : ".";
    player.quilt[r] = player.quilt[r].slice(0, c) + brush + player.quilt[r].slice(c + 1);
    save();
    redraw();
  };
  svg.classList.add("live");
  svg.setAttribute("tabindex", 0);
  svg.onpointerdown = (event) => {
    brush = null;
    svg.setPointerCapture(event.pointerId);
    paint(pointAt(svg, event).map(Math.floor));
  };
  svg.onpointermove = (event) => svg.hasPointerCapture(event.pointerId) && paint(pointAt(svg, event).map(Math.floor));
  svg.onkeydown = (event) => {
    if (!ARROWS[event.key] && event.key !== " ") return;
    event.preventDefault();
    cursor = cursor?.map((at, axis) => (at + (ARROWS[event.key]?.[axis] ?? 0) + SIDE) % SIDE) ?? [0, 0];
    brush = null;
    if (event.key === " ") paint(cursor);
    redraw();
  };
  redraw();
  const number = (key, words) => h("label", {}, words, h("input", {
    type: "number", min: 0, value: player[key], "aria-label": `Player ${seat + 1} ${key}`,
    oninput: (event) => { player[key] = event.target.value; save(); },
  }));
  return h("section", { class: "card" }, h("h3", { class: `seat${seat}` }, `Player ${seat + 1}: paint what is covered`), svg,
    h("div", { class: "row" }, number("buttons", "Buttons"), number("income", "Income"), number("time", "Space")));
}

/** Calls `begin` with a game file. `more` are the view's own buttons. */
export function showSetup({ main, facts }, begin, more) {
  const [draft, save] = remembered("setup", freshDraft());
  const set = (target, key, read = (value) => value) => (value) => { target[key] = read(value); save(); draw(); };

  function draw() {
    const { midway, start } = draft;
    const patches = Object.values(facts.patches).filter(({ id }) => midway || id !== 1);
    const circle = draft.circle.filter((id) => midway || id !== 1);
    const toggle = (id) => set(draft, "circle")(circle.includes(id) ? circle.filter((other) => other !== id) : [...circle, id]);
    const seats = { 0: "Player 1", 1: "Player 2" };
    const file = { format: 1, edition: draft.edition, ...(midway ? { circle, start } : { circle: [...circle, 1] }) };
    fill(main,
      h("div", { class: "row spread" }, h("h2", {}, "Set up your table"), h("div", { class: "row" }, more)),
      h("section", { class: "card" },
        h("div", { class: "row" },
          tick("Join a game midway", midway, set(draft, "midway")),
          menu("First leather", { current: "on space 26", older: "on space 20" }, draft.edition, set(draft, "edition"))),
        h("p", {}, midway ? "Tap the patches that are left, clockwise from the pawn."
          : "Tap the patches clockwise from the pawn. The smallest one comes last by itself.", " Tap again to take one back."),
        h("div", { class: "shelf" }, patches.map((patch) => patchButton(
          patch, () => toggle(patch.id), { "aria-pressed": String(circle.includes(patch.id)) }, circle.indexOf(patch.id) + 1 || null)))),
      midway && h("div", { class: "halves" }, start.players.map((player, seat) => painter(player, seat, save))),
      midway && h("section", { class: "card" }, h("div", { class: "row" },
        menu("To move", seats, start.to_move, set(start, "to_move", Number)),
        menu("7x7 bonus", { ...seats, none: "Nobody" }, start.bonus ?? "none", set(start, "bonus", (v) => (v === "none" ? null : +v))),
        tick("Must sew leather now", start.leather_due, set(start, "leather_due")))),
      h("div", { class: "row" },
        button("Start", () => begin(file), { class: "primary", disabled: !midway && circle.length < patches.length }),
        button("Clear", () => { Object.assign(draft, freshDraft()); save(); draw(); }),
        h("span", { class: "faint" }, midway ? `${circle.length} patches` : `${circle.length} of ${patches.length} patches`)));
  }
  draw();
}
