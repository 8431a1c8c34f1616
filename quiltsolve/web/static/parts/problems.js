// What stands in for an answer that has not come: a word on waiting, or an error that stays until it is mended.
import { h } from "../core/dom.js";
import { retryAll } from "../core/requests.js";
import { button, capitalised } from "./controls.js";

const NOTICEABLE_SECONDS = 2;

const WORDS = {
  unreachable: "The server does not answer. Your games are safe here. Is quiltsolve serve still running?",
  broken: "The server failed to answer. Your games are safe here.",
  stopped: "The server was stopped in the middle of its search. Start it again, and press Retry.",
  "too-long": "The search took too long, and was stopped.",
  busy: "The server is busy with other searches.",
  compiling: "The server is compiling its searches for this machine, which takes a minute or two.",
};

/**
 * The request's problem, if it has one.
 * @param {(problem: import("../core/requests.js").Problem) => string | undefined} [ownWords]
 *   a view's words for the refusals that it expects. Others come in the server's words.
 */
export function problemOf(request, ownWords) {
  const problem = request?.problem;
  if (!problem) return null;
  const words = ownWords?.(problem) ?? WORDS[problem.kind] ?? `${capitalised(problem.error ?? "it failed")}.`;
  const retry = !problem.isRefusal && button("Retry", retryAll);
  return h("div", { class: "problem", role: "alert", key: "problem" }, h("p", {}, words), retry);
}

/** The request's problem, or `words` while it is under way, or nothing once it is answered. */
export function progressOf(request, words, ownWords) {
  if (!request?.isPending) return problemOf(request, ownWords);
  const clock =
    request.waited >= NOTICEABLE_SECONDS && h("span", { "aria-hidden": true }, ` ${request.waited} s`);
  return h("p", { class: "faint pending", role: "status" }, WORDS[request.delay] ?? words, clock);
}

/** For a request that is mostly answered at once: its problem, or a sign of waiting once that is noticeable. */
export function delayOf(request, ownWords) {
  const isSlow = request?.waited >= NOTICEABLE_SECONDS || request?.delay;
  return isSlow ? progressOf(request, "Waiting for the server…", ownWords) : problemOf(request, ownWords);
}
