// The solitaire, dealt by the server or mirrored from a real table.
import { ask, latestOnly } from "./api.js";
import { button, downloadButton, fill, h, remembered, s, uploadButton } from "./dom.js";
import { colourOf, loneTile, plainQuestion, questionForm, quilt, toneOf } from "./quilt-art.js";

export function solitaireView({ main, facts, leaving }) {
  const [state, save] = remembered("solitaire", { game: null, question: plainQuestion() });
  const nextSignal = latestOnly(leaving);
  const checklist = h("ul", { class: "checklist" });
  let view, signal;

  async function open(question, data) {
    const answer = await ask(`quilt/${question}`, data, (signal = nextSignal()));
    if (answer?.could_turn_up) return draw({ turning: { move: data.move, tiles: answer.could_turn_up } });
    if (!answer) return;
    view = answer;
    state.game = view.game;
    save();
    draw();
    const states = await ask("quilt/checklist", state.game, signal);
    fill(checklist, Object.entries(states ?? {}).map(([name, status]) => h("li",
      { class: `${status} ${state.game.goals.includes(name) ? "goal" : ""}` }, `${{ earned: "\u2713", lost: "\u2717", open: "\u25cb" }[status]} ${name}`)));
  }

  const stitch = (move, turnedUp) => open("move", { game: state.game, move, turned_up: turnedUp });
  const upload = () => uploadButton((file) => open("view", file));
  const replacing = (action) => () => (!state.game?.played.length || confirm("Leave the present game?")) && action();
  const tileButton = (name, onclick, attributes, note) =>
    button([loneTile(name, facts.fills), note && h("small", {}, note)], onclick, { "aria-label": name, ...attributes });

  function setUp() {
    fill(main, h("section", { class: "card" }, h("h2", {}, "A new solitaire"), questionForm(state.question, facts, save),
      h("div", { class: "row" },
        button("Shuffle and deal", replacing(() => open("new", state.question)), { class: "primary" }),
        button("Mirror a real table", replacing(mirror)), upload(), state.game && button("Back", () => open("view", state.game)))));
  }

  /** Ask for each stack's face-up tile in turn. A dealt game tells which colours and pips are in play. */
  async function mirror() {
    const model = await ask("quilt/new", state.question, nextSignal());
    const next = (faceUp) => {
      const colour = Object.keys(model.left)[faceUp.length];
      if (!colour) return open("view", { ...state.question, face_up: faceUp });
      fill(main, h("section", { class: "card" }, h("h2", {}, `Which tile of colour ${colour} is face up?`),
        h("div", { class: "hand" }, model.pips.map((pip) => tileButton(colour + pip, () => next([...faceUp, colour + pip])))),
        h("div", { class: "row" }, button("Back", faceUp.length ? () => next(faceUp.slice(0, -1)) : setUp), faceUp.join(" "))));
    };
    if (model) next([]);
  }

  async function askHint() {
    const hint = await ask("quilt/hint", state.game, signal);
    if (hint) draw({ held: hint.tile, hint });
  }

  function spots(held, hint) {
    return view.legal.filter(({ tile }) => tile === held).map(({ move, cell: [r, c] }) => s("rect", {
      class: `spot ${move === hint?.move ? "hinted" : ""}`, x: c + 0.08, y: r + 0.08, width: 0.84, height: 0.84, rx: 0.14,
      role: "button", tabindex: 0, "aria-label": move, onclick: () => stitch(move),
      onkeydown: (event) => ["Enter", " "].includes(event.key) && stitch(move),
    }));
  }

  function draw({ held, hint, turning } = {}) {
    const { drawing, legal, game } = view;
    const hand = turning
      ? [h("h3", {}, `${turning.move}. Which tile turned up?`),
        h("div", { class: "hand" }, turning.tiles.map((name) => tileButton(name, () => stitch(turning.move, name)))),
        button("Cancel", () => draw())]
      : [h("div", { class: "hand" }, game.face_up.map((name) => tileButton(name, () => draw({ held: name }),
        { disabled: !legal.some(({ tile }) => tile === name), "aria-pressed": String(name === held) }, `${view.left[colourOf(name)]} left`))),
        h("div", { class: "row" },
          button("Hint", askHint, { disabled: !legal.length }),
          hint && button("Play it", () => stitch(hint.move), { class: "primary" }),
          button("Undo", () => open("undo", game), { disabled: !game.played.length })),
        h("p", { class: "faint", "aria-live": "polite" },
          hint ? `Stitch ${hint.move}. ${hint.reason}` : !legal.length ? drawing.reason : held ? "Now tap a marked cell." : "Tap a face-up tile.")];
    fill(main,
      h("h2", {}, h("span", { class: toneOf(drawing) }, drawing.verdict), `: ${drawing.subject} `, h("small", {}, drawing.setting)),
      h("div", { class: "aside" },
        h("section", { class: "card" }, hand),
        h("section", { class: "card" }, quilt(drawing, facts.fills, { margin: legal.length ? 1 : 0, extra: spots(held, hint) }))),
      h("section", { class: "card" }, h("h3", {}, "Achievements"), checklist),
      h("div", { class: "row" }, button("New game", setUp), downloadButton("quilt.json", view.file), upload()));
  }

  if (!state.game) setUp();
  else open("view", state.game).then(() => view || leaving.aborted || setUp());
}
