// Asking the server. A view asks for what it needs each time that it is drawn, and shows what has come so far.
import { redraw, scratch } from "./screen.js";

const PATIENCE_SECONDS = 130; // the server ends every search after two minutes
const BUSY_TRIES = 30;
const PAUSE_MS = 100;
const ANSWERS_KEPT = 300;

/**
 * Why there is no answer. A refusal is about what was asked, so asking again would not help.
 * @typedef {{kind: string | null, field?: string | null, error?: string, isRefusal?: boolean}} Problem
 */

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @returns {Promise<{answer?: any, problem?: Problem}>} the answer is JSON's value, or the Blob of a zip */
export async function post(route, data, signal) {
  const body = data instanceof Blob ? data : JSON.stringify(data);
  let response;
  try {
    response = await fetch(`api/${route}`, { method: "POST", body, signal });
    const isZip = response.headers.get("Content-Type") === "application/zip";
    const answer = await (isZip ? response.blob() : response.json());
    return response.ok ? { answer } : { problem: { ...answer, isRefusal: response.status < 500 } };
  } catch {
    return { problem: { kind: response ? "broken" : "unreachable" } };
  }
}

const failed = new Set();

/** One outage fails many requests, so one Retry sends again all that the screen still waits for. */
export function retryAll() {
  for (const request of [...failed]) request.send();
}

/** It belongs to the screen that made it, and is withdrawn with that. So none is answered behind the user's back. */
class Request {
  answer = null;
  /** @type {Problem | null} */
  problem = null;
  /** @type {"busy" | "compiling" | null} why the server has put it off */
  delay = null;
  /** The whole seconds since it was sent. */
  waited = 0;
  #isWithdrawn = false;
  #attempt;

  /** Sends after `wait` milliseconds, and calls `then` with the answer unless it is withdrawn first. */
  constructor(route, data, then = () => {}, wait = 0) {
    Object.assign(this, { route, data, onAnswer: then });
    this.send(wait);
  }

  get isPending() {
    return !this.answer && !this.problem;
  }

  async send(wait = 0) {
    failed.delete(this);
    Object.assign(this, { problem: null, waited: 0 });
    this.#attempt = new AbortController();
    if (wait) await pause(wait);
    const clock = setInterval(() => this.#tick(), 1000);
    const { answer, problem } = await this.#postUntilServed(this.#attempt.signal);
    clearInterval(clock);
    if (this.#isWithdrawn) return;
    Object.assign(this, { answer, problem, delay: null });
    if (answer) this.onAnswer(answer);
    else if (!problem.isRefusal) failed.add(this);
    redraw();
  }

  #tick() {
    if (++this.waited > PATIENCE_SECONDS) this.#attempt.abort();
    redraw();
  }

  async #postUntilServed(signal) {
    for (let tries = 1; ; tries++) {
      const reply = await post(this.route, this.data, signal);
      const kind = reply.problem?.kind;
      if (kind !== "compiling" && (kind !== "busy" || tries >= BUSY_TRIES)) return reply;
      if (tries > 3) this.delay = kind;
      this.waited = 0;
      redraw();
      await pause(PAUSE_MS * Math.min(tries, 10));
    }
  }

  withdraw() {
    failed.delete(this);
    this.#isWithdrawn = true;
    this.#attempt.abort();
  }
}

/** A request that is withdrawn, which ends its search, as soon as a drawing no longer asks for it. */
export function whileShown(route, data, then, wait) {
  return scratch(
    [route, data],
    () => new Request(route, data, then, wait),
    (request) => request.withdraw(),
  );
}

/**
 * The place for the request that a button sends. Sending again replaces it, and leaving the screen withdraws
 * it, so what the user asked for happens at most once.
 * @returns {{request?: Request, send: (route: string, data: any, then: (answer: any) => void) => void}}
 */
export function errand(name) {
  const create = () => ({
    send(route, data, then) {
      this.request?.withdraw();
      this.request = new Request(route, data, then);
    },
  });
  return scratch(["errand", name], create, ({ request }) => request?.withdraw());
}

const answers = new Map();

/** The answer, if this question has had one. */
export const known = (route, data) => answers.get(JSON.stringify([route, data]));

/**
 * Like `whileShown`, for a question whose answer is worth remembering.
 * @returns {Pick<Request, "answer" | "problem" | "delay" | "waited" | "isPending">}
 */
export function ask(route, data, wait = 0) {
  const key = JSON.stringify([route, data]);
  const remember = (answer) => {
    answers.delete(key); // a Map keeps its keys in order, so the one unused for longest comes first
    answers.set(key, answer);
    if (answers.size > ANSWERS_KEPT) answers.delete(answers.keys().next().value);
    return answer;
  };
  if (answers.has(key)) return { answer: remember(answers.get(key)), isPending: false };
  return whileShown(route, data, remember, wait);
}
