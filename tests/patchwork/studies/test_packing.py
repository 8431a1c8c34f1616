import math
import random

import numpy as np
import pytest

from quiltsolve import InputError
from quiltsolve.patchwork import Game, pack
from quiltsolve.patchwork.model.patches import PATCHES, orientations
from quiltsolve.patchwork.studies.packing.proof.certificate import question_of
from quiltsolve.patchwork.studies.packing.proof.rules import check_moves
from quiltsolve.patchwork.studies.packing.puzzle import PackingPuzzle
from quiltsolve.proofs.plain.cases import Rejected

EVERY_CELL = {(row, column) for row in range(9) for column in range(9)}


def rows(empty):
    return ["".join("#."[(row, column) in empty] for column in range(9)) for row in range(9)]


def packings(empty, patches, optional):
    """The empty cells left by each way to sew the patches, with the patches used."""
    if not patches:
        yield empty, ()
        return
    if optional:
        yield from packings(empty, patches[1:], optional)
    for shape in orientations(PATCHES[patches[0]]):
        for row, column in empty:
            cells = {(row + r - shape[0][0], column + c - shape[0][1]) for r, c in shape}
            if cells <= empty:
                for left, used in packings(empty - cells, patches[1:], optional):
                    yield left, (patches[0], *used)


def small_question(seed):
    """A few empty cells; in every other question they are symmetrical."""
    chance = random.Random(seed)
    if seed % 2:
        top, left = chance.choice([(3, 3), (3, 2), (2, 3)])
        empty = {(row, column) for row in range(top, 9 - top) for column in range(left, 9 - left)}
    else:
        empty = {(row, column) for row in range(4) for column in range(5) if chance.random() < 0.75}
    return (
        empty,
        sorted(chance.sample(range(1, 17), chance.randint(2, 4)), reverse=True),
        chance.randint(0, 2),
    )


@pytest.mark.parametrize("goal", ["fit", "full"])
def test_counts_agree_with_plain_enumeration(goal):
    counts = set()
    for seed in range(120):
        empty, patches, leather = small_question(seed)
        left = [len(cells) for cells, _ in packings(empty, patches, goal == "full")]
        ways = sum(math.comb(bare, leather) if goal == "fit" else bare <= leather for bare in left)
        answer = pack(patches, goal=goal, on=rows(empty), leather=leather, count=True)
        assert (answer.count, answer.verdict) == (ways, "possible" if ways else "impossible"), seed
        counts.add(ways)
    assert 0 in counts and len(counts) > 5


@pytest.mark.parametrize("method", ["dfs", "cpsat"])
def test_the_cheapest_seven_agrees_with_plain_enumeration(method):
    squares = [
        {(r + top, c + left) for r in range(7) for c in range(7)} for top in range(3) for left in range(3)
    ]
    values = set()
    for seed in range(0, 50, 2):
        empty, patches, leather = small_question(seed)
        empty |= {(8, 8), (7, 7), (6, 6), (6, 7)}
        costs = [
            sum(PATCHES[patch].cost for patch in used)
            for left, used in packings(empty, patches, optional=True)
            if any(len(left & square) <= leather for square in squares)
        ]
        answer = pack(patches, goal="seven", on=rows(empty), leather=leather, minimise="cost", method=method)
        assert answer.value == answer.bound == min(costs, default=None), seed
        values.add(answer.value)
    assert None in values and len(values) > 3


def test_cpsat_agrees_on_tight_questions():
    verdicts = set()
    for seed in range(30):
        empty, patches, leather = small_question(seed)
        for goal in ("fit", "full"):
            first, second = (
                pack(patches, goal=goal, on=rows(empty), leather=leather, method=method).verdict
                for method in ("dfs", "cpsat")
            )
            assert first == second
            verdicts.add(first)
    assert verdicts == {"possible", "impossible"}


@pytest.mark.parametrize(
    ("patches", "options", "words"),
    [
        (range(1, 34), {}, "but only 81 are empty"),
        ([1, 2], {"goal": "seven"}, "the nearest 7x7 has 49 empty"),
        (
            [18],
            {"on": rows({(r, c) for r in range(4) for c in range(4)})},
            "Patch 18, the long bar (7/1/1), fits nowhere",
        ),
        (None, {"goal": "full", "on": rows(EVERY_CELL - {(0, 1), (1, 0)})}, "No patch can cover a1"),
        (
            [8, 9, 10, 11],
            {"goal": "full", "on": rows({(r, c) for r in range(2) for c in range(5)})},
            "10 cells",
        ),
        (range(21, 34), {"goal": "full"}, "tried every way|no choice"),
    ],
)
def test_reasons(patches, options, words):
    answer = pack(patches, **options)
    assert answer.verdict == "impossible"
    assert any(each in answer.reason for each in words.split("|"))


@pytest.mark.parametrize("seed", range(20))
def test_any_iterable_means_its_items(seed):
    empty, patches, leather = small_question(seed)
    patches = patches[: seed % 4]
    options = {"goal": ("fit", "full", "seven")[seed % 3], "on": rows(empty), "leather": leather + 1}
    plain = pack(patches, **options)
    assert {move.patch for move in plain.moves or []} <= {None, *patches}
    array = np.array(patches, np.int16)
    for given in ([array], [iter(patches)], [*patches[:1], array[1:]], [[], *map(np.int64, patches)]):
        answer = pack(*given, **options)
        assert (answer.verdict, answer.moves, answer.reason) == (plain.verdict, plain.moves, plain.reason)


def test_only_none_means_all_the_patches():
    assert [pack(given, goal="seven").verdict for given in (np.array([5]), [], "")] == ["impossible"] * 3
    assert pack(None, goal="seven").moves == pack(goal="seven").moves is not None
    assert [move.patch for move in pack(1, np.array([2, 3])).moves] == [1, 2, 3]


@pytest.mark.parametrize("method", ["dfs", "cpsat"])
@pytest.mark.parametrize("patches", [[1], []])
def test_leather_alone_costs_nothing(patches, method):
    for price in ("cost", "patches"):
        answer = pack(
            patches, goal="full", on=rows({(0, 0), (0, 1)}), leather=2, minimise=price, method=method
        )
        assert (answer.value, answer.bound, answer.moves) == (0, 0, ["leather:a1", "leather:b1"])


def test_a_games_quilt_is_judged_by_geometry_alone_and_says_so():
    game = Game.new(seed=1)
    assert "geometry alone" in pack(goal="seven", on=game).reason and "`race`" in pack(1, on=game).reason
    assert "geometry" not in pack(goal="seven", on=game.players[0].quilt).reason
    while not game.is_over():
        game.push(game.legal_moves()[0])
    assert "the game is over" in pack(goal="seven", on=game).reason


def test_no_time_is_unknown():
    assert pack(goal="full", time_limit=1e-9).verdict == "unknown"


def test_the_checker_refuses_wrong_packings():
    puzzle = PackingPuzzle("fit", (1, 2), 1, 0)
    check_moves(question_of(puzzle), ["1:b1,c1", "2:a2,b2,a3"])
    for moves in (
        ["1:a1,b1", "2:a2,b2,a3"],
        ["1:b1,c1", "2:a2,b2,c2"],
        ["1:b1,c1"],
        ["1:b1,b2", "2:a2,b2,a3"],
    ):
        with pytest.raises(Rejected):
            check_moves(question_of(puzzle), moves)
    with pytest.raises(Rejected):
        check_moves(question_of(puzzle._replace(goal="seven")), ["1:b1,c1", "2:a2,b2,a3"])


@pytest.mark.parametrize(
    "text",
    ["My quilt\n{}", "  a b c d e f g h i\n{numbered}", "{commas}", "```\n{}\n```\n\n"],
)
def test_quilts_as_people_type_them(text):
    clean = rows(EVERY_CELL - {(0, 0), (4, 5)})
    numbered = "\n".join(f"{number} {' '.join(row)}" for number, row in enumerate(clean, 1))
    commas = "\n".join(",".join(row).replace(".", "").replace("#", "x") for row in clean)
    typed = text.format("\n".join(clean), numbered=numbered, commas=commas)
    assert pack(1, on=typed)._puzzle == pack(1, on=clean)._puzzle


@pytest.mark.parametrize(
    ("patches", "options"),
    [([], {}), ([1, 1], {}), ([34], {}), ([1], {"minimise": "cost"}), ([], {"goal": "seven", "count": True})],
)
def test_bad_questions(patches, options):
    with pytest.raises(InputError):
        pack(patches, **options)


def test_the_command_takes_a_games_quilt_and_patches(cli, tmp_path):
    game = Game.new(seed=1)
    game.push(game.legal_moves()[1])
    game.save(tmp_path / "game.json")
    arguments = ("patchwork", "pack", "--goal", "full", "--on", tmp_path / "game.json", "--player", 0)
    moves = cli(*arguments, "--json").json["moves"]
    assert sum(move.count(",") + 1 for move in moves) == 81 - len(game.moves[0].cells)
    assert {int(move.split(":")[0]) for move in moves} <= set(game.circle)
    assert cli(*arguments, "--svg", "-").out.startswith("<svg")
