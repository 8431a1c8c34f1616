// Entering a real table: the circle by its pictures and, midway, both quilts. The draft outlasts a reload.
import { h } from "../../core/dom.js";
import { drawInEdition } from "../../core/facts.js";
import { errand } from "../../core/requests.js";
import { scratch } from "../../core/screen.js";
import { storedForm } from "../../core/store.js";
import { ignoreSecondTap } from "../../core/taps.js";
import { button, card, faint, menu, primary, row, spread, tick } from "../../parts/controls.js";
import { changeWithUndo } from "../../parts/notice.js";
import { delayOf } from "../../parts/problems.js";
import { openNew, uploadGame } from "../files.js";
import { patchButton } from "../table/art.js";
import { allPatches, corrected, inserted, SMALLEST, strip } from "../table/circle.js";
import { EMPTY_START, midwayCards, refusalOfStart } from "./midway.js";
import { automaChosen, automaMenus, NO_AUTOMA } from "./solo.js";

const EDITIONS = { current: "Current", older: "Older (leather on 20)", halloween: "Halloween" };
const EMPTY = { circle: [], start: EMPTY_START };
const draft = storedForm("setup", { ...EMPTY, edition: "current", midway: false, ...NO_AUTOMA });

export function editionMenu(edition, set) {
  const choose = (chosen) => set({ edition: chosen });
  return menu("Edition", Object.keys(EDITIONS), edition, choose, (each) => EDITIONS[each]);
}

/** Scroll a strip to its end whenever it has grown there. */
function followEnd(list) {
  if (list.children.length > (list.dataset.length ?? 0) && !list.querySelector("[aria-pressed=true]")) {
    list.scrollLeft = list.scrollWidth;
  }
  list.dataset.length = list.children.length;
}

function circleEditor(circle, patches, isMidway) {
  const state = scratch("circle editor");
  const chosen = circle.includes(state.chosen) ? state.chosen : null;
  const place = circle.indexOf(chosen);
  const choose = (id) => () => {
    Object.assign(state, { chosen: id === chosen ? null : id, isInserting: false });
  };
  const enter = (id) => () => {
    ignoreSecondTap();
    if (chosen) {
      if (id !== chosen)
        draft.set({ circle: (state.isInserting ? inserted : corrected)(circle, chosen, id) });
      Object.assign(state, { chosen: null, isInserting: false });
    } else if (circle.includes(id)) state.chosen = id;
    else draft.set({ circle: [...circle, id] });
  };
  const shift = (by) =>
    chosen &&
    circle[place + by] &&
    (() => draft.set({ circle: corrected(circle, chosen, circle[place + by]) }));
  const onShelf = (patch) => {
    const number = circle.indexOf(patch.id) + 1;
    return patchButton(patch, enter(patch.id), { class: ["patch", number && "entered"] }, number || null);
  };
  let advice = "Tap the patches clockwise from the pawn. The smallest comes last by itself.";
  if (chosen && state.isInserting) advice = `Tap the patch that is missing before place ${place + 1}.`;
  else if (chosen) advice = `Tap the patch that really lies in place ${place + 1}, or move this one.`;
  else if (isMidway) advice = "Tap the patches that are left, clockwise from the pawn.";
  return card(
    "editor",
    h(
      "div",
      { class: "pinned" },
      faint(
        advice,
        " ",
        h("b", {}, isMidway ? `(${circle.length})` : `(${circle.length} of ${patches.length})`),
      ),
      strip(circle, chosen, choose, followEnd),
      row(
        button("Earlier", shift(-1)),
        button("Later", shift(1)),
        button("Insert", chosen && (() => Object.assign(state, { isInserting: true }))),
        button("Remove", chosen && (() => draft.set({ circle: circle.toSpliced(place, 1) }))),
      ),
    ),
    h("div", { class: "shelf" }, patches.map(onShelf)),
  );
}

export function setupView() {
  const before = draft.get();
  const { edition, start, automa: level, deck } = before;
  const [midway, automa] = [before.midway && !level, level ? { level, deck } : undefined];
  drawInEdition(edition);
  const isEntered = (id) => midway || id !== SMALLEST;
  const patches = allPatches().filter(({ id }) => isEntered(id));
  const circle = before.circle.filter(isEntered);
  const file = midway ? { edition, circle, start } : { edition, automa, circle: [...circle, SMALLEST] };

  const sending = errand(["setup", file]); // so a refusal stays until the draft changes
  const send = (route, data) => () => {
    ignoreSecondTap();
    sending.send(route, data, (answer) => openNew("analyse", answer));
  };
  const sent = (route) => (sending.request?.route === route ? sending.request : null);
  const clear = () => changeWithUndo("The table is cleared.", draft, EMPTY);
  const isComplete = midway || circle.length === patches.length;
  return [
    card(
      "settings",
      spread(
        h("h2", {}, "Set up your table"),
        row(
          button("Shuffle for me", send("patchwork/new", { edition, ...automaChosen(before) })),
          uploadGame(),
        ),
      ),
      delayOf(sent("patchwork/new")),
      row(
        !automa && tick("Join a game midway", midway, (on) => draft.set({ midway: on })),
        editionMenu(edition, draft.set),
        automaMenus(before, draft.set, "A person"),
      ),
    ),
    circleEditor(circle, patches, midway),
    midway && midwayCards(start, (changes) => draft.set({ start: { ...start, ...changes } })),
    card(
      "finish",
      delayOf(sent("patchwork/enter"), (problem) => refusalOfStart(problem, start)),
      row(primary("Start", isComplete && send("patchwork/enter", file)), button("Clear", clear)),
    ),
  ];
}
