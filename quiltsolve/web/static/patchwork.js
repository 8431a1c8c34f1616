// Both Patchwork views: analysing a real game, and playing the engine.
import { ask, latestOnly } from "./api.js";
import { button, downloadButton, fill, h, menu, notify, remembered, uploadButton } from "./dom.js";
import { chanceGraph, thumbnail, track } from "./patchwork-art.js";
import { showSetup } from "./patchwork-setup.js";
import { Table } from "./patchwork-table.js";

const THINK_SECONDS = [0.1, 0.5, 2, 8];

const inWords = (move) => (move === "advance" ? "Advance" : move.replace(/^(\d+):/, "Patch $1 on ").replace("leather:", "Leather on ").replaceAll(",", " "));

export function patchworkView(page, againstEngine) {
  const { main, facts, leaving } = page;
  const [state, save] = remembered(againstEngine ? "play" : "analyse", { game: null, redo: [], level: "medium", seat: 0 });
  const nextSignal = latestOnly(leaving);
  const names = () => [0, 1].map((seat) => (!againstEngine ? `Player ${seat + 1}` : seat === state.seat ? "You" : "Engine"));
  let view, table, signal;
  addEventListener("keydown", (event) => table?.onKey(event), { signal: leaving });

  async function open(question, data, redo = []) {
    const answer = await ask(`patchwork/${question}`, data, (signal = nextSignal()));
    if (!answer) return;
    view = answer;
    Object.assign(state, { game: view.game, redo });
    save();
    draw();
  }

  const withMoves = (moves, redo) => open("view", { ...state.game, moves }, redo);
  const play = (move) => withMoves([...state.game.moves, move]);

  /** Go to the position after this many moves, keeping the later ones for Redo. */
  function goTo(count) {
    const all = [...state.game.moves, ...state.redo];
    withMoves(all.slice(0, count), all.slice(count));
  }

  const replacing = (action) => () => (!state.game?.moves.length || confirm("Leave the present game?")) && action();
  const upload = () => uploadButton(async (file) => {
    const read = await ask("patchwork/view", file, leaving); // a bad file must not disturb the game in hand
    if (read) open("view", read.game);
  });

  function setUp() {
    nextSignal();
    table = null;
    showSetup(page, (file) => replacing(() => open("view", file))(),
      [button("Shuffle for me", replacing(() => open("new", {}))), upload(), state.game && button("Back", () => goTo(state.game.moves.length))]);
  }

  function heading() {
    const scores = view.players.map((player) => player.score).sort((a, b) => b - a);
    const who = names()[view.winner ?? view.to_move];
    if (view.winner !== null) return `${who} ${who === "You" ? "win" : "wins"}, ${scores.join(" to ")}`;
    return `${who === "You" ? "Your turn" : `${who} to move`}${view.leather_due ? ": sew the leather" : ""}`;
  }

  function draw() {
    const over = view.winner !== null;
    const enginesTurn = againstEngine && !over && view.to_move !== state.seat;
    const played = state.game.moves.length;
    const back = againstEngine ? view.movers.lastIndexOf(state.seat) : played - 1;
    const seat = againstEngine ? state.seat : view.to_move;
    const [engine, review] = [h("section", { class: "card engine", "aria-live": "polite" }), h("div")];
    table = new Table({ facts, view, names: names(), seat, play: over || enginesTurn ? null : play });
    const setting = (key, read) => (value) => { state[key] = read(value); goTo(played); };
    fill(main,
      h("div", { class: "row spread" }, h("h2", {}, heading()), h("div", { class: "row" },
        button("Undo", () => goTo(back), { disabled: back < 0 }),
        button("Redo", () => goTo(played + 1), { disabled: !state.redo.length }))),
      track(facts.track, view, main.clientWidth),
      h("div", { class: "table" }, table.parts, engine),
      view.rest.length > 0 && h("section", { class: "card" }, h("h3", {}, "Next in the circle"), table.queue),
      h("div", { class: "row" },
        button("New game", againstEngine ? replacing(() => open("new", {})) : setUp),
        button("Review", () => showReview(review), { disabled: !played }),
        downloadButton("patchwork.json", view.file), upload(),
        againstEngine && [
          menu("Level", Object.fromEntries(facts.levels.map((level) => [level, level])), state.level, setting("level", String)),
          menu("You play", { 0: "first", 1: "second" }, state.seat, setting("seat", Number))]),
      review);
    const last = played > 0 && h("p", { class: "faint" }, `${names()[view.movers.at(-1)]}: ${inWords(state.game.moves.at(-1))}`);
    if (over) fill(engine, last, button("Review the game", () => showReview(review), { class: "primary" }));
    else if (!againstEngine) think(engine);
    else if (!enginesTurn) fill(engine, last, button("Hint", () => think(engine)));
    else if (state.redo.length) withMoves([...state.game.moves, state.redo[0]], state.redo.slice(1));
    else {
      fill(engine, h("p", { class: "faint" }, "The engine is thinking\u2026"));
      open("reply", { game: state.game, level: state.level });
    }
  }

  async function think(panel) {
    const asking = (signal = nextSignal());
    fill(panel, h("p", { class: "faint" }, "Thinking\u2026"));
    let show;
    for (const seconds of THINK_SECONDS) {
      const found = await ask("patchwork/think", { game: state.game, seconds }, asking);
      if (!found) return;
      show ??= advicePanel(panel);
      show(found.moves, found.exact ? "proven" : seconds === THINK_SECONDS.at(-1) ? "" : "still thinking\u2026");
      if (found.exact) return;
    }
  }

  /** Returns a function that updates the panel. Its main button stays put, so that no update swallows a click. */
  function advicePanel(panel) {
    const [note, bar, choices] = [h("small"), h("div"), h("div", { class: "stack" })];
    let best;
    const choice = ({ move, outlook }) => {
      const [id] = move.split(":");
      const label = [move !== "advance" && thumbnail(table.patch(id)), h("span", {}, inWords(move), h("small", {}, outlook))];
      return button(label, () => (move === "advance" ? play(move) : table.pick(id, move)), { class: "choice", "aria-label": inWords(move) });
    };
    fill(panel,
      h("div", { class: "row spread" }, h("h3", {}, "Best move ", note), button("Play it", () => play(best.move), { class: "primary" })),
      h("div", { class: "meter", title: "Win chance" }, bar), choices);
    return (moves, words) => {
      [best] = moves;
      bar.style.width = `${100 * (view.to_move ? 1 - best.win_chance : best.win_chance)}%`;
      table.advise(best.move);
      fill(note, words);
      fill(choices, moves.map(choice));
    };
  }

  async function showReview(place) {
    const card = (...parts) => fill(place, h("section", { class: "card" }, h("h3", {}, `Review: the chance that ${names()[0] === "You" ? "you win" : `${names()[0]} wins`}`), parts));
    card(h("p", { class: "faint" }, "Going through every move\u2026"));
    place.scrollIntoView({ block: "nearest" });
    const found = await ask("patchwork/review", state.game, signal);
    if (!found) return fill(place);
    if (!found.complete) notify("the review ran out of time before the last move");
    const points = found.turning_points.map((number) => found.moves[number - 1]).map((remark) => button(
      h("span", {}, `Move ${remark.number}, ${names()[remark.player]}: ${inWords(remark.move)}`,
        h("small", {}, `lost ${remark.points_lost.toFixed(1)} points, mostly by its ${remark.fault}. Better: ${inWords(remark.best)}`)),
      () => goTo(remark.number - 1), { class: "choice" }));
    card(chanceGraph(found, Math.min(main.clientWidth - 26, 700)), points.length ? points : h("p", {}, "No move was a clear fault."));
    place.scrollIntoView({ block: "nearest" });
  }

  const fresh = againstEngine ? () => open("new", {}) : setUp;
  if (!state.game) fresh();
  else open("view", state.game, state.redo).then(() => view || leaving.aborted || fill(main, button("New game", fresh)));
}
