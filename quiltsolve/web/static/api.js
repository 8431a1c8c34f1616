// Asking the server.
import { notify } from "./dom.js";

const RETRY_MS = 150;

// The library counts players from 0 and the page from 1.
const forPeople = (message) => message
  .replace(/"to_move" is (\d), but that player/, "it cannot be the turn of player $1, who")
  .replace(/\bplayer ([01])\b/g, (_, seat) => `player ${+seat + 1}`);

/** The answer; or null if `signal` has withdrawn the question, or once the user has been told why not. */
export async function ask(question, data, signal) {
  const body = data instanceof Blob ? data : JSON.stringify(data);
  try {
    for (let tries = 0; ; tries++) {
      const response = await fetch(`api/${question}`, { method: "POST", body, signal });
      const answer = await response.json();
      if (response.ok) {
        if (tries > 3) notify("");
        return signal?.aborted ? null : answer;
      }
      if (response.status !== 503 || tries >= 3) notify(forPeople(answer.error));
      if (response.status !== 503) return null;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS * Math.min(tries + 1, 6)));
    }
  } catch {
    if (!signal?.aborted) notify("the server does not answer. Your game is safe here; start quiltsolve serve and reload");
    return null;
  }
}

/** Each call withdraws the questions asked with the signal of the call before, as does leaving the view. */
export function latestOnly(leaving) {
  let controller;
  return () => {
    controller?.abort();
    controller = new AbortController();
    return AbortSignal.any([controller.signal, leaving]);
  };
}
