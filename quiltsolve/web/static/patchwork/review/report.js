// Where one player's points go, across the stored games.
import { addressOf, amend } from "../../core/address.js";
import { h } from "../../core/dom.js";
import { drawInEdition } from "../../core/facts.js";
import { allGames, shownLine } from "../../core/games.js";
import { ask } from "../../core/requests.js";
import { standingOf, updateStandings } from "../../core/standings.js";
import { lineThrough } from "../../core/tree.js";
import { bars } from "../../parts/bars.js";
import { capitalised, card, counted, faint, link, menu, primary, row, spread } from "../../parts/controls.js";
import { progressOf } from "../../parts/problems.js";
import { moveLine } from "../table/art.js";
import { shortName } from "../table/moves.js";
import { namesIn } from "../table/players.js";
import { fileOf } from "../table/position.js";
import { analysisCopy } from "./copy.js";
import { bare, reviewOf, reviewProgress, startReview } from "./review.js";

const MOST_GAMES = 40;

const patchworkGames = () => allGames().filter(({ view }) => view !== "solitaire");
const peopleIn = (game) =>
  namesIn(game).filter((_, seat) => seat === (game.start.automa ? 0 : (game.opponent?.seat ?? seat)));

/**
 * A player's games, the oldest first, each with the game that holds its review. A game against the engine
 * counts once, and only a review of moves that were really played counts for it.
 */
function gamesOf(player) {
  const games = patchworkGames();
  const isReviewOf = (game) => (holder) =>
    [holder.id, holder.source].includes(game.id) &&
    reviewOf(holder)?.complete &&
    lineThrough(game.lines, holder.review.line);
  return games
    .filter(
      (game) => peopleIn(game).includes(player) && !game.note && !games.some(({ id }) => id === game.source),
    )
    .sort((a, b) => a.created - b.created)
    .slice(-MOST_GAMES)
    .map((game) => ({ game, holder: games.find(isReviewOf(game)) }));
}

/** The request for a player's report, and the games in its order. Null if none of them is reviewed. */
export function reportOn(player) {
  const games = gamesOf(player).filter(({ holder }) => holder);
  const entry = ({ game, holder }) => {
    const { line, ...review } = holder.review;
    return {
      game: fileOf(holder, line),
      review: { ...review, moves: review.moves.map(bare) },
      seat: namesIn(game).indexOf(player),
    };
  };
  return games.length
    ? { games: games.map(({ game }) => game), request: ask("patchwork/report", games.map(entry)) }
    : null;
}

function findings(player, { games, request }) {
  if (!request.answer) return progressOf(request, "Adding it up…");
  const { points_lost, phases, kinds, trend, worst } = request.answer;
  const entries = (groups) =>
    groups.map(({ name, points }) => [capitalised(name), points, points.toFixed(1)]);
  const position = ({ game_index, number, played, points_lost: lost }, index) => {
    drawInEdition(games[game_index].start.edition);
    const title = `Game ${game_index + 1}, move ${number}: ${shortName(played)}`;
    return h(
      "li",
      {},
      moveLine(
        played,
        title,
        `${namesIn(games[game_index]).join(" against ")}. Lost ${lost.toFixed(1)} points`,
      ),
      link("Try again", addressOf("drill", { player, number: index + 1 })),
    );
  };
  const byGame = request.answer.games.map((game, index) => [
    `Game ${index + 1}`,
    game.points_lost,
    game.points_lost.toFixed(1),
  ]);
  return [
    h(
      "p",
      {},
      h("b", {}, `${points_lost.toFixed(1)} points lost a game`),
      `, in ${counted(games.length, "reviewed game")}.`,
    ),
    trend &&
      h(
        "p",
        {},
        `That was ${trend.earlier.toFixed(1)} in the earlier games, and is ${trend.later.toFixed(1)} in the later ones.`,
      ),
    h(
      "div",
      { class: "halves" },
      bars("By kind of fault", entries(kinds)),
      bars("By phase", entries(phases)),
    ),
    games.length > 1 && bars("By game, the oldest first", byGame),
    worst.length > 0 && [
      h("h3", {}, "The worst positions"),
      h("ul", { class: "games worst" }, worst.map(position)),
    ],
  ];
}

/** Offers to review the finished games that lack a review, and then works through them. */
function reviewing(player) {
  const awaited = patchworkGames().filter((game) => game.reviewing && peopleIn(game).includes(player));
  if (awaited.length)
    return reviewProgress(awaited[0], `Reviewing: ${counted(awaited.length, "game")} to go…`);
  const games = gamesOf(player).flatMap(({ game, holder }) => (holder ? [] : game));
  updateStandings(games);
  const finished = games.filter(
    (game) => Number.isInteger(standingOf(game)?.winner) && shownLine(game).length,
  );
  const start = () => {
    for (const game of finished) startReview((game.view === "play" ? analysisCopy(game) : game).id);
  };
  return finished.length > 0 && row(primary(`Review ${counted(finished.length, "finished game")}`, start));
}

export function reportView(query) {
  const people = [...new Set(patchworkGames().flatMap(peopleIn))];
  const player = [query.get("player"), "You", people[0]].find((name) => people.includes(name));
  const report = reportOn(player);
  return card(
    "narrow report",
    spread(
      h("h2", {}, "Where the points go"),
      people.length > 1 &&
        menu("Player", people, player, (chosen) => amend(addressOf("report", { player: chosen }))),
    ),
    reviewing(player),
    report
      ? findings(player, report)
      : faint("A report adds up reviewed games of Patchwork, and there are none yet."),
    row(link("Fresh drills", "#drill"), link("Your games", "#games")),
  );
}
