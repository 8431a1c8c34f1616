import pytest

from quiltsolve import InputError
from quiltsolve.patchwork import LEVEL_NOTES, LEVELS, PATCHES, Game, engine_move
from quiltsolve.patchwork.analysis.levels import read_level
from tests.patchwork.reference import ALL, SEVENS, Table, fitting, random_ending, random_game

WEAK = [level for level, nodes in LEVELS.items() if not nodes]


def touching(quilt, cells):
    """The edges of the cells that touch cloth or the rim."""
    beside = [(r + down, c + across) for r, c in cells for down, across in ((0, 1), (1, 0), (0, -1), (-1, 0))]
    return sum(cell in quilt or cell not in ALL for cell in beside)


def test_the_five_main_levels_keep_their_order_and_numbers():
    main = ["beginner", "easy", "medium", "strong", "best"]
    assert [level for level in LEVELS if level in main] == main == [read_level(n) for n in range(1, 6)]
    assert list(LEVELS.values()) == sorted(LEVELS.values()) and list(LEVEL_NOTES) == list(LEVELS)


@pytest.mark.parametrize("level", WEAK)
def test_a_weak_level_makes_no_senseless_move(level):
    sevens = 0
    for game in [Game.new(7), *map(random_ending, range(30))]:
        while not game.is_over():
            table, move = Table.of(game), engine_move(game, level)
            me, cells = table.sides[table.turn], frozenset(move.cells)
            assert move == engine_move(game.copy(), level)
            if cells:
                places = fitting(me.quilt, move.patch or 0)
                is_open = not any(side.bonus for side in table.sides)
                if bonus := [p for p in places if is_open and any(seven <= me.quilt | p for seven in SEVENS)]:
                    places, sevens = bonus, sevens + 1
                snuggest = max(touching(me.quilt, place) for place in places)
                assert cells in places and touching(me.quilt, cells) >= max(
                    snuggest - 2 * bool(move.patch), 1
                )
            if move.patch:
                patch, paydays = PATCHES[move.patch], sum(space > me.time for space in range(5, 54, 6))
                assert 2 * patch.size + patch.income * paydays + 7 * bool(bonus) > patch.cost
            game.push(move)
    assert sevens


def test_a_level_needs_a_game_that_goes_on():
    for game in (random_game(1), "game.json"):
        with pytest.raises(InputError):
            engine_move(game, "beginner")
