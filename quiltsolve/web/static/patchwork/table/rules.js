// The rules, as far as a first game needs them.
import { h } from "../../core/dom.js";
import { card, disclosure } from "../../parts/controls.js";

const RULES = [
  "Whoever is behind on the time track moves, so you may move several times in a row.",
  "Buy one of the three patches and sew it on your quilt. Its tag shows what it costs in buttons ○ and in spaces of time ⧖.",
  "Or advance to just past your opponent, for one button a space.",
  "Each ring on the track pays your income: the buttons printed on your quilt. The first to reach a brown square sews its leather patch.",
  "The first to cover a 7x7 square gets 7 points.",
  "Your score is your buttons, less 2 for each empty cell. So both start far below zero. The game ends at the end of the track.",
];

export const rulesCard = () =>
  card(
    "rules",
    disclosure(
      "How to play",
      h(
        "ol",
        {},
        RULES.map((rule) => h("li", {}, rule)),
      ),
    ),
  );
