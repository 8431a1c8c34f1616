// Building elements. Strings only ever become text nodes, so no text is read as markup.

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

export const h = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);
export const s = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Replace an element's children. A keyboard user's focus stays on the control of the same name. */
export function fill(element, ...children) {
  const nameOf = (control) => control.getAttribute("aria-label") ?? control.id + control.textContent;
  const focused = element.contains(document.activeElement) ? nameOf(document.activeElement) : null;
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  if (focused) {
    [...element.querySelectorAll("button, select, input")].find((c) => nameOf(c) === focused)?.focus({ preventScroll: true });
  }
  return element;
}

export const button = (label, onclick, attributes = {}) => h("button", { type: "button", onclick, ...attributes }, label);

export function menu(label, options, value, onchange) {
  const choices = Object.entries(options).map(([key, text]) => h("option", { value: key, selected: key === String(value) }, text));
  return h("label", {}, label, h("select", { "aria-label": label, onchange: (event) => onchange(event.target.value) }, choices));
}

export const tick = (name, checked, onchange, words = name) =>
  h("label", {}, h("input", { type: "checkbox", "aria-label": name, checked, onchange: (e) => onchange(e.target.checked) }), words);

export function notify(message) {
  const notice = document.getElementById("notice");
  notice.textContent = message ? message[0].toUpperCase() + message.slice(1) : "";
  notice.hidden = !message;
}

/** What a view keeps across reloads. */
export function remembered(key, fresh) {
  let kept = {};
  try {
    kept = JSON.parse(localStorage.getItem(`quiltsolve.${key}`));
  } catch {
    // Storage is damaged or switched off: start afresh.
  }
  const state = { ...fresh, ...kept };
  const save = () => {
    try {
      localStorage.setItem(`quiltsolve.${key}`, JSON.stringify(state));
    } catch {
      notify("this browser will not keep the game; download it before you leave");
    }
  };
  return [state, save];
}

export function downloadButton(name, text) {
  return button("Download", () => {
    const link = h("a", { href: URL.createObjectURL(new Blob([text], { type: "application/json" })), download: name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 1000);
  });
}

export function uploadButton(onfile) {
  const input = h("input", { type: "file", hidden: true, onchange: () => { onfile(input.files[0]); input.value = ""; } });
  return [button("Upload", () => input.click()), input];
}
