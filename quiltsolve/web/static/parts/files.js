// Game files, as the command line reads and writes them.
import { h } from "../core/dom.js";
import { Request } from "../core/requests.js";
import { scratch } from "../core/screen.js";
import { button } from "./controls.js";
import { problemOf } from "./problems.js";

/** Disabled until there is a text. */
export function downloadButton(name, text) {
  const download = () => {
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 10_000);
  };
  return button("Download", text && download);
}

/** Sends the chosen file to a route, and calls `then` with the answer. */
export function uploadButton(route, then) {
  const state = scratch(["upload", route]);
  const send = ({ target }) => {
    const [file] = target.files;
    if (!file) return;
    state.name = file.name;
    state.request = new Request(route, file, then);
    target.value = ""; // so that the same file can be chosen again
  };
  const refusal = ({ isRefusal, error }) =>
    isRefusal ? `${state.name} cannot be opened: ${error}.` : undefined;
  return [
    button("Upload", ({ currentTarget }) => currentTarget.nextSibling.click()),
    h("input", { type: "file", hidden: true, onchange: send }),
    problemOf(state.request, refusal),
  ];
}
