"""`possible` with `maximise` and `minimise`, against trying every layout."""

import functools
import itertools
import threading

import pytest

from quiltsolve import InputError
from quiltsolve.quilt import Deal, Rules, check, possible, solutions, verify
from quiltsolve.quilt.ask import optimising
from quiltsolve.quilt.model.layout import tiles_of
from quiltsolve.quilt.model.parse import parse_problem
from quiltsolve.quilt.model.tiles import Tile, parse_tile_set
from quiltsolve.quilt.proof.checkers.goal_checker import Finished
from quiltsolve.quilt.proof.checkers.layout_checker import stitchable
from quiltsolve.quilt.proof.checkers.outline import CORNERS, EDGES
from quiltsolve.quilt.proof.judge import earned, judge
from tests.quilt.reference import wins_in, wins_in_any_shape


def stitches(quilt, tiles, rules):
    def touch(a, b):
        return (a[0] - b[0], a[1] - b[1]) in (EDGES + CORNERS if rules.corners else EDGES)

    pairs = itertools.combinations(quilt, 2)
    return sum(touch(a, b) and stitchable(quilt[a], quilt[b], tiles, rules) for a, b in pairs)


def area(quilt):
    return len({row for row, _ in quilt}) * len({column for _, column in quilt})


@functools.cache
def every_win(name, rules):
    """The achievements, the stitches and the area of each win."""
    tiles, wins = parse_tile_set(name), wins_in_any_shape(name, rules)
    return {(frozenset(earned(q, tiles, rules)), stitches(q, tiles, rules), area(q)) for q in wins}


@pytest.mark.parametrize(
    ("tiles", "rules"),
    [("3x2", Rules()), ("2x3", Rules(wrap=True))],
    ids=str,
)
@pytest.mark.parametrize(
    "names", [[], ["magic-rows"], ["magic-columns", "candy-striped"], ["donut"]], ids=str
)
def test_stitches_and_area_in_any_shape(names, tiles, rules):
    wins = [(count, cells) for got, count, cells in every_win(tiles, rules) if got >= set(names)]
    ask = functools.partial(possible, names, tiles=tiles, rules=rules, time_limit=600)
    for method in ("auto", "cpsat"):
        most, least = ask(maximise="stitches", method=method), ask(minimise="area", method=method)
        assert most.value == most.bound == max((count for count, _ in wins), default=None)
        assert least.value == least.bound == min((cells for _, cells in wins), default=None)
        assert most.verdict == least.verdict == ("possible" if wins else "impossible")
        if wins:
            tile_set = parse_tile_set(tiles)
            assert stitches(tiles_of(most.layout, tile_set), tile_set, rules) == most.value
            assert area(tiles_of(least.layout, tile_set)) == least.value


@pytest.mark.parametrize("rules", [Rules(corners=True), Rules(corners=True, wrap=True)], ids=str)
@pytest.mark.parametrize("pattern", ["? ? ?\n? ? ?", "A1 ? ? .\n. ? ? ?2", ". ? .\nB? ? ?\n? . ?"])
@pytest.mark.parametrize("name", ["3x2", "2x3"])
def test_stitches_in_a_pattern(name, pattern, rules):
    tiles = parse_tile_set(name)
    pins = {(r, c): pin for r, row in enumerate(pattern.split("\n")) for c, pin in enumerate(row.split())}
    pins = {cell: pin.ljust(2, "?") for cell, pin in pins.items() if pin != "."}
    counts = [
        stitches(quilt, tiles, rules)
        for quilt in wins_in(pins, name, rules)
        if all(a in ("?", b) for cell in pins for a, b in zip(pins[cell], str(quilt[cell]), strict=True))
    ]
    answer = possible(tiles=name, rules=rules, pattern=pattern, maximise="stitches", time_limit=600)
    assert answer.value == answer.bound == max(counts, default=None)


def recolourings(quilt, tiles):
    """Every colouring of the quilt's pips, but for renaming the colours."""
    cells = [[cell for cell in quilt if quilt[cell].pip == pip] for pip in tiles.pips]
    for orders in itertools.product(cells[:1], *map(itertools.permutations, cells[1:])):
        yield {cell: Tile(colour, quilt[cell].pip) for order in orders for colour, cell in enumerate(order)}


@pytest.mark.parametrize(
    ("names", "name", "within", "rules"),
    [
        ([], "3x3", "3x4", Rules()),
        (["magic-rows"], "3x3", "3x3", Rules(wrap=True, corners=True)),
        (["candy-striped"], "4x2", "4x3", Rules()),
        ([], "4x2", "2x4", Rules(corners=True)),
        (["symmetric:mirror"], "4x2", "4x4", Rules(neighbours="all", corners=True)),
    ],
    ids=str,
)
def test_stitches_against_all_colourings_of_all_solutions(names, name, within, rules):
    asked, tiles = {"tiles": name, "within": within, "rules": rules, "time_limit": 600}, parse_tile_set(name)
    most = max(
        stitches(quilt, tiles, rules)
        for layout in solutions(names, **asked, up_to_symmetry=True)
        for quilt in recolourings(tiles_of(layout, tiles), tiles)
        if not judge(parse_problem(names, rules, name, None), quilt).fault
    )
    answer = possible(names, **asked, maximise="stitches")
    assert answer.value == answer.bound == most


@pytest.mark.parametrize("method", ["auto", "dfs"])
@pytest.mark.parametrize(
    ("names", "tiles", "within"),
    [
        ([], "4x2", "4x4"),
        ([], "3x3", "3x4"),
        ([], "7x2", "3x5"),
        (["magic-columns"], "7x2", "3x7"),
        (["symmetric:mirror"], "7x2", "4x5"),
        (["donut"], "5x2", "4x5"),
    ],
    ids=str,
)
def test_holes_and_area_against_the_list_of_all_solutions(names, tiles, within, method):
    asked = {"tiles": tiles, "within": within, "time_limit": 600}
    quilts = [tiles_of(layout, parse_tile_set(tiles)) for layout in solutions(names, **asked)]
    most = possible(names, **asked, maximise="holes", method=method)
    least = possible(names, **asked, minimise="area", method=method)
    assert most.value == most.bound == max(Finished(quilt, False).holes for quilt in quilts)
    assert least.value == least.bound == min(map(area, quilts))


def test_the_options_may_be_spelt_with_a_z(cli):
    for option, aim, value in (("--maximize", "stitches", 6), ("--minimize", "area", 6)):
        assert cli("quilt", "possible", "--tiles", "3x2", option, aim, "--json").json["value"] == value


def test_a_proven_best_on_nestortiles(cli):
    answer = possible("ghost", minimise="area", time_limit=600)
    assert (answer.value, answer.bound) == (63, 63) and "proven the fewest" in answer.reason
    assert "ghost" in check(answer.layout).achievements and verify(answer.certificate()).valid
    outcome = cli("quilt", "possible", "--wrap", "--maximise", "stitches", "--time-limit", 600, "--json")
    assert (outcome.code, outcome.json["value"], outcome.json["bound"]) == (0, 104, 104)


def test_a_known_outline_fixes_the_holes_and_the_area():
    ask = functools.partial(possible, tiles="4x2", pattern=". . . .\n. ? ? ?\n. ? . ?\n. ? ? ?")
    assert [(a.value, a.bound) for a in (ask(maximise="holes"), ask(minimise="area"))] == [(1, 1), (9, 9)]


def test_a_stopped_search_gives_its_best_so_far(monkeypatch):
    stop, best_answer = threading.Event(), optimising.best_answer

    def stopped_at_once(*arguments):
        stop.set()
        return best_answer(*arguments)

    monkeypatch.setattr("quiltsolve.quilt.ask.possible.best_answer", stopped_at_once)
    answer = possible("donut", maximise="holes", stop=stop)
    assert (answer.verdict, answer.value, answer.bound) == ("possible", 1, 14)
    assert "stopped; more than 14 is proven impossible" in answer.reason


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"maximise": "area"}, "holes"),
        ({"maximise": "stiches"}, "stitches"),
        ({"minimise": ""}, "area"),
        ({"maximise": "holes", "minimise": "area"}, "not both"),
        ({"maximise": "holes", "deal": Deal.new(seed=1)}, "maximising holes does not work with a deal"),
        ({"minimise": "area", "start": "A1 B2"}, "quilt under way"),
        ({"maximise": "holes", "tiles": "20x11"}, "200 tiles"),
        ({"maximise": "stitches", "method": "dfs"}, "cpsat"),
    ],
    ids=str,
)
def test_what_cannot_be_optimised_is_refused(asked, words):
    with pytest.raises(InputError, match=words):
        possible(**asked)
