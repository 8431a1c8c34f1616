// Buttons, fields and boxes.
import { h } from "../core/dom.js";

export const row = (...children) => h("div", { class: "row" }, children);
export const spread = (...children) => h("div", { class: "row spread" }, children);
export const card = (name, ...children) =>
  h("section", { class: ["card", name], key: name.split(" ")[0] }, children);
export const faint = (...children) => h("p", { class: "faint" }, children);

/** Without an action it is disabled. */
export function button(label, onclick, attributes = {}) {
  const key = typeof label === "string" ? label : undefined;
  return h("button", { type: "button", key, onclick, disabled: !onclick, ...attributes }, label);
}

export const primary = (label, onclick) => button(label, onclick, { class: "primary" });
export const link = (label, href) => h("a", { class: "button", href }, label);

export function menu(label, values, value, onchange, wordsOf = String) {
  const attributes = {
    "aria-label": label,
    value: values.indexOf(value),
    onchange: ({ target }) => onchange(values[target.selectedIndex]),
  };
  const choices = values.map((each, index) => h("option", { value: index }, wordsOf(each)));
  return h("label", { class: "field" }, h("span", {}, label), h("select", attributes, choices));
}

export function tick(name, checked, onchange, words = name) {
  const box = {
    type: "checkbox",
    "aria-label": name,
    checked,
    onchange: ({ target }) => onchange(target.checked),
  };
  return h("label", { class: "tick" }, h("input", box), words);
}

export function field(label, attributes) {
  return h(
    "label",
    { class: "field" },
    h("span", {}, label),
    h("input", { "aria-label": label, ...attributes }),
  );
}

export const disclosure = (title, ...children) => h("details", {}, h("summary", {}, title), children);

/** A table whose first row and first column are headings. */
export function figures([titles, ...rows]) {
  const heading = (words) => h("th", {}, words);
  const line = ([name, ...values]) =>
    h(
      "tr",
      {},
      heading(name),
      values.map((value) => h("td", {}, value)),
    );
  return h(
    "table",
    { class: "figures" },
    h("thead", {}, h("tr", {}, titles.map(heading))),
    h("tbody", {}, rows.map(line)),
  );
}

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
