// A small bar chart. Bars grow from one axis, and negative ones to its left.
import { h } from "../core/dom.js";

/** @param {[label: string, value: number, figure: string][]} entries */
export function bars(title, entries) {
  const values = entries.map(([, value]) => value);
  const [low, high] = [Math.min(0, ...values), Math.max(1, ...values)];
  const share = (amount) => `${(100 * amount) / (high - low)}%`;
  const entry = ([label, value, figure]) => {
    const style = `margin-left: ${share(Math.min(value, 0) - low)}; width: ${share(Math.abs(value))}`;
    const bar = h("div", { class: ["bar", value < 0 ? "against" : "for"], style });
    return h("tr", {}, h("th", {}, label), h("td", {}, bar), h("td", {}, figure));
  };
  return h("table", { class: "bars" }, h("caption", {}, title), h("tbody", {}, entries.map(entry)));
}
