// Starting a game against the engine or the Automa.
import { h } from "../../core/dom.js";
import { errand } from "../../core/requests.js";
import { scratch } from "../../core/screen.js";
import { storedForm } from "../../core/store.js";
import { ignoreSecondTap } from "../../core/taps.js";
import { button, card, faint, menu, primary, row } from "../../parts/controls.js";
import { uploadButton } from "../../parts/files.js";
import { delayOf } from "../../parts/problems.js";
import { openNew } from "../files.js";
import { namesIn, standingInWords } from "../table/players.js";
import { ladder, suggestedLevel } from "./ladder.js";
import { editionMenu } from "./setup.js";
import { automaChosen, automaMenus, NO_AUTOMA } from "./solo.js";

const SEATS = ["first", "second"];

/** The settings of the next game. Until a level is chosen, it is the suggested one. */
const challenge = storedForm("challenge", { level: null, seat: 0, edition: "current", ...NO_AUTOMA });

/** A file does not say which of its players the user is. */
function seatCard(state, level) {
  const { uploaded } = state;
  const names = namesIn({ start: uploaded.game });
  const take = (seat) => () =>
    openNew("play", uploaded, { opponent: { level, seat, from: uploaded.game.moves.length } });
  return card(
    "narrow",
    h("h2", {}, "Which player are you?"),
    faint(`${standingInWords(uploaded, names)}. The engine takes the other seat, at the level ${level}.`),
    row(
      names.map((name, seat) => primary(name, take(seat))),
      button("Cancel", () => delete state.uploaded),
    ),
  );
}

export function challengeView() {
  const form = challenge.get();
  const { seat, edition, automa, level: chosen } = form;
  const level = chosen ?? suggestedLevel();
  const [state, starting] = [scratch("challenge"), errand("challenge")];
  if (state.uploaded) return seatCard(state, level);
  const start = () => {
    ignoreSecondTap();
    starting.send("patchwork/new", { edition, ...automaChosen(form) }, (answer) => {
      challenge.set({ level: null });
      openNew("play", answer, { opponent: automa ? { seat: 0 } : { level, seat } });
    });
  };
  const open = (uploaded) => {
    if (!uploaded.automa) Object.assign(state, { uploaded });
    else if (uploaded.game.mirrored) openNew("analyse", uploaded);
    else openNew("play", uploaded, { opponent: { seat: 0 } });
  };
  return card(
    "narrow",
    h("h2", {}, automa ? "Play the Automa" : "Play the engine"),
    row(automaMenus(form, challenge.set, "The engine")),
    automa
      ? faint(
          "The cards are shuffled for you. To follow a game with real cards, set up its table under Analyse.",
        )
      : ladder(level, (each) => challenge.set({ level: each })),
    row(
      !automa && menu("You play", SEATS, SEATS[seat], (each) => challenge.set({ seat: SEATS.indexOf(each) })),
      editionMenu(edition, challenge.set),
    ),
    faint("Your earlier games stay under Games."),
    h(
      "div",
      { class: "stack pinned-foot" },
      delayOf(starting.request),
      row(primary("Start", start), uploadButton("patchwork/view", open)),
    ),
  );
}
