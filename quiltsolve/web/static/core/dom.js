// Views describe elements with `h`, and `render` changes the page to match. Elements that stay are not
// rebuilt, so they keep their focus, their scroll and a click under way. Strings only ever become text.
import { redraw } from "./screen.js";

const SVG = "http://www.w3.org/2000/svg";

/**
 * @typedef {object} Part
 * @property {string} tag
 * @property {Record<string, any>} attributes Besides HTML's: `on…` handlers, after which the page is redrawn;
 *   `key`, which when it changes makes a new element; and `drawn`, called with the element after each drawing.
 *   `class` may be a list, whose falsy items are left out.
 * @property {(Part | string)[]} children
 */

/** @returns {Part} */
export function h(tag, attributes = {}, ...children) {
  return { tag, attributes, children: children.flat(Infinity).map(asChild) };
}

/** A child that is left out still takes a place, as empty text, so that its siblings keep their elements. */
function asChild(child) {
  if (child?.tag) return child;
  return child || child === 0 ? String(child) : "";
}

/** The part that each element was last drawn from. */
const parts = new WeakMap();

export function render(root, ...children) {
  const afterwards = [];
  updateChildren(root, h("", {}, children).children, afterwards);
  for (const call of afterwards) call();
}

function updateChildren(parent, children, afterwards) {
  children.forEach((child, index) => {
    const present = parent.childNodes[index];
    const node = present && suits(present, child) ? present : create(child, parent);
    if (!present) parent.append(node);
    else if (node !== present) present.replaceWith(node);
    if (child.tag) update(node, child, afterwards);
    else if (node.data !== child) node.data = child;
  });
  while (parent.childNodes.length > children.length) parent.lastChild.remove();
}

function suits(node, child) {
  if (!child.tag) return node instanceof Text;
  const old = parts.get(node);
  return old?.tag === child.tag && old.attributes.key === child.attributes.key;
}

function create(child, parent) {
  if (!child.tag) return new Text();
  const isSvg = child.tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

function update(element, part, afterwards) {
  const [old, now] = [parts.get(element)?.attributes ?? {}, part.attributes];
  parts.set(element, part);
  updateChildren(element, part.children, afterwards); // first, for a menu's value needs its options
  for (const name of Object.keys({ ...old, ...now })) {
    if (name === "drawn") afterwards.push(() => now.drawn?.(element));
    else if (name !== "key" && old[name] !== now[name]) set(element, name, now[name]);
  }
}

function set(element, name, value) {
  if (name.startsWith("on")) element[name] = value ? thenRedraw(value) : null;
  else if (name === "value" || name === "checked") element[name] = value ?? "";
  else if (name === "style") element.style.cssText = value ?? "";
  else if (name === "class" && Array.isArray(value)) set(element, name, value.filter(Boolean).join(" "));
  else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
  else if (value === null || value === undefined) element.removeAttribute(name);
  else element.setAttribute(name, value);
}

const thenRedraw = (handler) => (event) => {
  handler(event);
  redraw();
};
