// Choosing the Automa as the opponent of a new game.
import { facts } from "../../core/facts.js";
import { menu } from "../../parts/controls.js";

export const NO_AUTOMA = { automa: null, deck: "normal" };

/** The level and the deck in a form, as patchwork/new takes them. */
export const automaChosen = ({ automa, deck }) => (automa ? { automa, deck } : {});

/** `other` names the opponent of a game without the Automa. */
export function automaMenus({ automa, deck }, set, other) {
  const { levels, decks } = facts.automa;
  const name = (level) => (level ? `Automa ${level}: ${levels[level].name}` : other);
  return [
    menu(
      "Opponent",
      [null, ...Object.keys(levels).map(Number)],
      automa,
      (each) => set({ automa: each }),
      name,
    ),
    automa && menu("Deck", decks, deck, (each) => set({ deck: each })),
  ];
}
