// Shows the view that the address names.
import { ask } from "./api.js";
import { fill, notify } from "./dom.js";
import { patchworkView } from "./patchwork.js";
import { atlasView, possibleView } from "./quilt-possible.js";
import { solitaireView } from "./quilt-play.js";

const VIEWS = {
  analyse: (page) => patchworkView(page, false),
  play: (page) => patchworkView(page, true),
  possible: possibleView,
  atlas: atlasView,
  solitaire: solitaireView,
};
const facts = await ask("facts", {});
let visit;

function route() {
  const [asked, query] = location.hash.slice(1).split("?");
  const name = Object.hasOwn(VIEWS, asked) ? asked : "analyse";
  for (const link of document.querySelectorAll("nav a")) {
    link.toggleAttribute("aria-current", link.hash === `#${name.replace("atlas", "possible")}`);
  }
  visit?.abort();
  visit = new AbortController();
  notify("");
  const main = fill(document.querySelector("main"));
  VIEWS[name]({ main, facts, query: new URLSearchParams(query), leaving: visit.signal });
}

if (facts) {
  addEventListener("hashchange", route);
  addEventListener("pointerdown", () => notify(""));
  route();
}
