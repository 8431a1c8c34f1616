// Starting a game against the engine.
import { h } from "../../core/dom.js";
import { facts } from "../../core/facts.js";
import { Request } from "../../core/requests.js";
import { scratch } from "../../core/screen.js";
import { storedForm } from "../../core/store.js";
import { ignoreSecondTap } from "../../core/taps.js";
import { card, faint, menu, primary, row } from "../../parts/controls.js";
import { problemOf } from "../../parts/problems.js";
import { openNew, uploadGame } from "../files.js";
import { editionMenu } from "./setup.js";

const SEATS = ["first", "second"];

/** The settings of the next game. */
const challenge = storedForm("challenge", { level: "medium", seat: 0, edition: "current" });

export function challengeView() {
  const { level, seat, edition } = challenge.get();
  const state = scratch("challenge");
  const more = { opponent: { level, seat } };
  const start = () => {
    ignoreSecondTap();
    state.request = new Request("patchwork/new", { edition }, (answer) => openNew("play", answer, more));
  };
  return card(
    "narrow",
    h("h2", {}, "Play the engine"),
    row(
      menu("Level", facts.levels, level, (chosen) => challenge.set({ level: chosen })),
      menu("You play", SEATS, SEATS[seat], (chosen) => challenge.set({ seat: SEATS.indexOf(chosen) })),
      editionMenu(edition, challenge.set),
    ),
    row(primary("Start", start), uploadGame("play", more)),
    problemOf(state.request),
    faint("Your earlier games stay under Games."),
  );
}
