// Who can still take the bonus for covering a 7x7 square.
import { h } from "../../core/dom.js";
import { card, disclosure, faint } from "../../parts/controls.js";
import { progressOf } from "../../parts/problems.js";
import { turnList } from "./why.js";

const STATUSES = {
  held: "has it",
  forced: "can force it",
  reachable: "within reach",
  gone: "out of reach",
  unknown: "not known",
};

/** @param {import("../table/position.js").Position} position */
export function raceCard({ names }, request) {
  const entry = ({ status, reason, turns }, seat) => {
    const title = [h("b", { class: `seat${seat}` }, names[seat]), `: ${STATUSES[status]}`];
    return disclosure(title, faint(reason), turnList(turns, names));
  };
  const waiting = progressOf(request ?? { isPending: true }, "Working it out…");
  return card("race", h("h3", {}, "The 7x7 race"), request?.answer?.players.map(entry) ?? waiting);
}
