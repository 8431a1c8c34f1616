// A double tap is one tap. Its second half would else make the next move, or hit whatever slid into place.

const MILLISECONDS = 500;
const PIXELS = 32;

let latest = null;
let control = null;
let guarded = null;

/** Call this where the control stays, but a second tap on it would act again. */
export function ignoreSecondTap() {
  guarded = latest;
}

const repeats = (first, second) =>
  second.timeStamp - first.timeStamp < MILLISECONDS &&
  Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) < PIXELS;

/** Whether the control that was tapped last has gone, or moved from under the finger. */
const isDisplaced = () =>
  control && !control.contains(document.elementFromPoint(latest.clientX, latest.clientY));

function watch(click) {
  if (click.detail === 0) return; // by keyboard
  if (latest && repeats(latest, click) && (guarded === latest || isDisplaced())) {
    click.preventDefault();
    click.stopPropagation();
  } else {
    latest = click;
    control = click.target.closest("button, a");
  }
}

addEventListener("click", watch, { capture: true });
