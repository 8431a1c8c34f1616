// The address names the view and what it shows: #analyse?game=… or #possible?goals=…
import { redraw } from "./screen.js";
import { ignoreSecondTap } from "./taps.js";

/** @returns {{view: string, query: URLSearchParams}} */
export function readAddress() {
  const [view, ...query] = location.hash.slice(1).split("?");
  return { view, query: new URLSearchParams(query.join("?")) };
}

/** Empty values are left out. */
export function addressOf(view, values = {}) {
  const query = new URLSearchParams(Object.entries(values).filter(([, value]) => value && String(value)));
  return `#${view}?${query}`.replace(/\?$/, "");
}

export const addressOfGame = (game) => addressOf(game.view, { game: game.id });

/** Go to another screen. The browser's Back returns. */
export function visit(address) {
  ignoreSecondTap();
  history.pushState(null, "", address);
  redraw();
}

/** Change the address of this screen. */
export function amend(address) {
  if (location.hash === address) return;
  history.replaceState(null, "", address);
  redraw();
}

addEventListener("hashchange", redraw);
