// Drills: a player's worst positions in turn, or fresh ones in which one decision wins.
import { addressOf, amend, visit } from "../../core/address.js";
import { ask } from "../../core/requests.js";
import { progressOf } from "../../parts/problems.js";
import { namesIn } from "../table/players.js";
import { exerciseScreen } from "./exercise.js";
import { reportOn } from "./report.js";

const freshDrill = () => addressOf("drill", { seed: 1 + Math.floor(Math.random() * 1e9) });

function ownDrill(player, number) {
  const back = addressOf("report", { player });
  const report = reportOn(player);
  if (report && !report.request.answer) return progressOf(report.request, "Opening the position…");
  const worst = report?.request.answer.worst ?? [];
  if (!worst[number - 1]) return amend(back);
  const { game_index, ...exercise } = worst[number - 1];
  return exerciseScreen(exercise, {
    names: namesIn(report.games[game_index]),
    next: worst[number] && (() => visit(addressOf("drill", { player, number: number + 1 }))),
    done: () => visit(back),
  });
}

export function drillView(query) {
  if (query.has("player")) return ownDrill(query.get("player"), Number(query.get("number")));
  if (!query.has("seed")) return amend(freshDrill());
  const request = ask("patchwork/drill", { seed: query.get("seed") });
  if (!request.answer) return progressOf(request, "Looking for a position in which one decision wins…");
  return exerciseScreen(request.answer, { next: () => visit(freshDrill()), done: () => visit("#games") });
}
