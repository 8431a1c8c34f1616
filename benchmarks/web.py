"""The page's response time, and the server under load (Linux). Usage: python -m benchmarks.web"""

import contextlib
import re
import statistics
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.browsers import chromium
from benchmarks.common import describe_machine, report, timed
from benchmarks.served import Served
from quiltsolve.patchwork import Game

CLIENTS, ROUNDS, ROUND_SECONDS = 20, 4, 4

# Timed inside the page, so that the test tool's polling does not count. The pause lets the longer searches
# start, which the next move must then interrupt.
_CLICK_AND_WAIT = """return (async () => {
  const playIt = () => document.querySelector(".game[aria-busy=false] .headline .primary:enabled");
  const place = () => document.querySelector(".steps > small").textContent;
  while (!playIt()) await new Promise(requestAnimationFrame);
  await new Promise((resolve) => setTimeout(resolve, 1000));
  const [before, start] = [place(), performance.now()];
  playIt().click();
  do await new Promise(requestAnimationFrame);
  while (place() === before || !playIt());
  return performance.now() - start;
})()"""


def first_best_move(server: Served) -> None:
    with chromium() as browser:
        browser.implicitly_wait(30)
        browser.get(server.address)
        browser.find_element("xpath", "//button[.='Shuffle for me']").click()
        times = [browser.execute_script(_CLICK_AND_WAIT) / 1000 for _ in range(25)]
    game = Game.new(seed=1).to_dict()
    bare = timed(partial(server.ask, "patchwork/think", {"game": game, "seconds": 0.1}))[0]
    figure = (
        f"median {statistics.median(times):.2f} s, slowest {max(times):.2f} s; the request alone {bare:.2f} s"
    )
    report("from a move to the first best move", figure, "0.5 s", max(times) <= 0.5)


def many_clients(server: Served) -> None:
    def client(seed: int) -> list[tuple[int, float]]:
        asked, until, seen = (
            {"game": Game.new(seed).to_dict(), "seconds": 0.2},
            time.time() + ROUND_SECONDS,
            [],
        )
        while time.time() < until:
            seconds, (status, answer) = timed(partial(server.ask, "patchwork/think", asked))
            seen.append((status if status == 200 or "limit" in answer["error"] else 500, seconds))
            time.sleep(0.1)
        return seen

    results, memory = [], []
    for _ in range(ROUNDS):
        with ThreadPoolExecutor(CLIENTS) as pool:
            results += [each for seen in pool.map(client, range(CLIENTS)) for each in seen]
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        memory.append(int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) // 1024)
    counts = Counter(status for status, _ in results)
    slowest = max(seconds for status, seconds in results if status == 503)
    figure = f"{counts[200]} answers, {counts[503]} refusals, the slowest in {slowest:.2f} s"
    report(f"{CLIENTS} clients", figure, "nothing else", set(counts) <= {200, 503})
    report("peak memory after each round", f"{memory} MB", "flat", memory[-1] <= 1.1 * memory[0])


def main() -> None:
    describe_machine()
    with contextlib.closing(Served()) as server:
        first_best_move(server)
        many_clients(server)


if __name__ == "__main__":
    main()
