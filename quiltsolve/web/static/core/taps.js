// A double tap is one tap. Its second half would else make the next move, or hit whatever slid into place.

const MILLISECONDS = 500;
const PIXELS = 32;

let latest = null;
let guarded = null;

/** Call this on acting on a tap in a way that changes what lies under the finger. */
export function ignoreSecondTap() {
  guarded = latest;
}

const repeats = (first, second) =>
  second.timeStamp - first.timeStamp < MILLISECONDS &&
  Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) < PIXELS;

function watch(click) {
  if (click.detail === 0) return; // by keyboard
  if (guarded && repeats(guarded, click)) {
    click.preventDefault();
    click.stopPropagation();
  } else {
    latest = click;
    guarded = null;
  }
}

addEventListener("click", watch, { capture: true });
