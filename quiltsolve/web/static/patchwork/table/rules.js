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

const AUTOMA_RULES = [
  "The Automa has no quilt. On its turn it turns up a card, and takes a patch that the card's budget allows, for free. The card's filters choose among several, and then the one furthest from the pawn. With none, it advances.",
  "At each ring it collects its card's income. Leather that it reaches first is gone, and it takes the 7x7 on its level's space unless you have it.",
  "It scores the 7x7, and from level 2 its buttons. Level 3 adds 1 for each of its patches with buttons, level 4 the buttons on them, and level 5 both.",
];

export const rulesCard = ({ automa }) =>
  card(
    "rules",
    disclosure(
      "How to play",
      h(
        "ol",
        {},
        [...RULES, ...(automa ? AUTOMA_RULES : [])].map((rule) => h("li", {}, rule)),
      ),
    ),
  );
