// Game files, as the command line reads and writes them.
import { h } from "../core/dom.js";
import { errand } from "../core/requests.js";
import { button } from "./controls.js";
import { delayOf } from "./problems.js";

export function saveFile(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** Disabled until there is a text. */
export function downloadButton(name, text) {
  return button("Download", text && (() => saveFile(name, new Blob([text], { type: "application/json" }))));
}

/** Sends the chosen file to a route, and calls `then` with the answer. */
export function uploadButton(route, then) {
  const upload = errand(["upload", route]);
  const send = ({ target }) => {
    const [file] = target.files;
    if (!file) return;
    upload.send(route, file, then);
    target.value = ""; // so that the same file can be chosen again
  };
  const refusal = ({ isRefusal, error }) =>
    isRefusal ? `${upload.request.data.name} cannot be opened: ${error}.` : undefined;
  return [
    button("Upload", ({ currentTarget }) => currentTarget.nextSibling.click()),
    h("input", { type: "file", hidden: true, onchange: send }),
    delayOf(upload.request, refusal),
  ];
}
