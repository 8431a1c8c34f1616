// What a move is worth, in words.

export function signed(points, digits) {
  const figure = Math.abs(points).toFixed(digits);
  return `${points < 0 && Number(figure) ? "−" : "+"}${figure}`;
}

export const marginOf = ({ margin, exact }) => signed(margin, exact && Number.isInteger(margin) ? 0 : 1);

export function chanceOf({ proven, win_chance }) {
  if (proven) return `proven ${proven}`;
  return `wins ${Math.min(Math.max(Math.round(100 * win_chance), 1), 99)}%`;
}

/** @param {import("./engine.js").Candidate} candidate */
export function lossInWords({ points_lost, is_good, threw_a_win }) {
  if (threw_a_win) return "throws away a proven win";
  if (!points_lost) return is_good ? "as good as the best" : "wins less often than the best";
  return is_good ? "about as good as the best" : `${points_lost.toFixed(1)} points short of the best`;
}
