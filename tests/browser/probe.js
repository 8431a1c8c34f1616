// What the tests put into the page: ways to find things, a tap on its requests, and a record of what goes wrong.
const probe = { faults: [], sent: [], blocked: {}, saved: null, pace: 0.01 };
window.probe = probe;
delete AbortSignal.any; // as in Safari before 17.4

addEventListener("error", ({ message }) => probe.faults.push(message));
addEventListener("unhandledrejection", ({ reason }) => probe.faults.push(`${reason} ${reason.stack}`));
addEventListener("securitypolicyviolation", ({ blockedURI }) => probe.faults.push(blockedURI));

// A test taps faster than a person can. To the page, its taps come far apart.
const timeOf = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
Object.defineProperty(MouseEvent.prototype, "timeStamp", {
  get() {
    return timeOf.call(this) * (this.type === "click" ? 1000 : 1);
  },
});

const send = window.fetch.bind(window);
const BLOCKS = {
  down: () => Promise.reject(new TypeError("no connection")),
  broken: async () => new Response("no", { status: 500 }),
  hung: () => new Promise(() => {}),
};
window.fetch = (address, request) => {
  const route = address.replace("api/", "");
  probe.sent.push(route);
  const block = probe.blocked[route] ?? probe.blocked.all;
  if (block) return BLOCKS[block]();
  if (route !== "patchwork/think") return send(address, request);
  // The advice would else keep a core busy all through each test.
  const asked = JSON.parse(request.body);
  return send(address, { ...request, body: JSON.stringify({ ...asked, seconds: probe.pace * asked.seconds }) });
};

// WebDriver knows nothing of downloads, so the file is caught on its way out.
const addressOf = URL.createObjectURL;
URL.createObjectURL = (blob) => addressOf(Object.assign(probe, { blob }).blob);
HTMLAnchorElement.prototype.click = async () => {
  probe.saved = [...new Uint8Array(await probe.blob.arrayBuffer())];
};

const isShown = (element) => element.getClientRects().length > 0 && !element.closest("details:not([open]) > :not(summary)");
probe.all = (selector, text) =>
  [...document.querySelectorAll(selector)].filter((each) => isShown(each) && each.textContent.includes(text ?? ""));
probe.named = (name) =>
  probe.all("button, a, input, select, summary").find((each) => (each.getAttribute("aria-label") ?? each.textContent) === name);

/** Whether all of it is on the screen, with nothing over it. */
probe.isInReach = (element) => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const points = [[x, top + 2], [x, bottom - 2], [left + 2, y], [right - 2, y]];
  return points.every((point) => element.contains(document.elementFromPoint(...point)));
};

/** Scroll to it if need be, and give its box. */
probe.approach = (element) => {
  if (!probe.isInReach(element)) element.scrollIntoView({ block: "center", inline: "center" });
  return element.getBoundingClientRect().toJSON();
};

/** Aim at a control, if it is ready. An answer may move it before the click comes, and that click is then void. */
probe.ready = (element) => {
  if (!element || element.disabled) return null;
  probe.approach(element);
  return Object.assign(probe, { aim: element, hasHit: false }).aim;
};
function checkAim(click) {
  if (!probe.aim) return;
  probe.hasHit = probe.aim.contains(click.target);
  probe.aim = null;
  if (probe.hasHit) return;
  click.preventDefault();
  click.stopPropagation();
}
addEventListener("click", checkAim, { capture: true });

/** Two clicks on one spot. They carry their own times, so a slow machine cannot make two taps of them. */
probe.doubleTap = async (element, isReady) => {
  const { x, y, width, height } = probe.approach(element);
  const spot = { clientX: x + width / 2, clientY: y + height / 2, bubbles: true, cancelable: true, detail: 1 };
  const [first, second] = [new MouseEvent("click", spot), new MouseEvent("click", spot)];
  Object.defineProperty(second, "timeStamp", { value: first.timeStamp + 200 });
  element.dispatchEvent(first);
  do await new Promise((resolve) => setTimeout(resolve, 10));
  while (!probe.all(isReady).length);
  document.elementFromPoint(spot.clientX, spot.clientY).dispatchEvent(second);
};

probe.key = async (key) => {
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
  await null; // the page redraws
};

/** The cells of the patch in hand, as [row, column]. */
probe.held = () =>
  [...document.querySelector(".ghost .cloth").getAttribute("d").matchAll(/M(\d+) (\d+)/g)].map(([, x, y]) => [+y, +x]);

/** Turn, flip and move the patch in hand by the keys, until it lies on these cells. */
probe.lay = async (cells) => {
  const least = (some, axis) => Math.min(...some.map((cell) => cell[axis]));
  for (const key of "rrrfrrrr") {
    for (const [axis, less, more] of [[0, "ArrowUp", "ArrowDown"], [1, "ArrowLeft", "ArrowRight"]]) {
      const gap = least(cells, axis) - least(probe.held(), axis);
      for (let step = 0; step < Math.abs(gap); step++) await probe.key(gap < 0 ? less : more);
    }
    if (String(probe.held().sort()) === String(cells.sort())) return true;
    await probe.key(key);
  }
  return false;
};

probe.smallTargets = () =>
  probe
    .all("a, button, select, summary, label")
    .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
    .map((control) => control.outerHTML.slice(0, 100));
