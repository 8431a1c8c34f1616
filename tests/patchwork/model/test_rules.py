import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from quiltsolve.native.bits import Wide, random_below
from quiltsolve.native.jit import kernel
from quiltsolve.patchwork import Game
from quiltsolve.patchwork.game.game import state_of
from quiltsolve.patchwork.game.notation import read_move, write_move
from quiltsolve.patchwork.model import bitboard, codec, state
from quiltsolve.patchwork.model.enumeration import new_shapes, play_random_games
from tests.patchwork import reference
from tests.patchwork.reference import Table, cases, notation

compiled_play, compiled_moves = kernel(state.play), kernel(state.list_moves)


@kernel
def _look_at(quilt, patch):
    empty = bitboard.empty_cells(quilt)
    snuggest = bitboard.snuggest_placement(quilt, patch)
    return bitboard.fitting_patches(empty), bitboard.has_seven(quilt), bitboard.outline(empty), snuggest


@kernel
def _round_trip(position, words):
    codec.write_state(position, words)
    return codec.read_state(words)


@pytest.mark.parametrize("plies", range(0, 48, 3))
def test_the_codec_keeps_all_of_a_state(plies):
    position, words = state_of(reference.random_game(plies, plies)), np.zeros(codec.WORDS, np.int64)
    rich = position._replace(other=position.other._replace(buttons=999, income=40, bonus=7))
    for each in (position, rich):
        assert _round_trip(state.typed(each), words) == codec.read_state(words) == each
        assert codec.state_words(each) == tuple(words)


@pytest.mark.parametrize("case", cases("perft"))
def test_known_perft(case):
    game, counts = Game.from_dict(case["game"]), [n for n in case["perft"] if n < 5 * 10**8]
    assert [game.perft(depth) for depth in range(len(counts) + 1)] == [1, *counts]


@pytest.mark.parametrize("case", cases("games"), ids=lambda case: case["shows"])
def test_known_games(case):
    game = Game.from_dict(case["game"])
    assert (game.is_over(), list(game.scores()), game.winner()) == (True, case["scores"], case["winner"])
    assert game.to_dict() == case["game"]


@pytest.mark.parametrize("seed", range(60))
def test_python_and_compiled_rules_follow_the_reference(seed):
    game = (
        Game.new(seed, edition=("current", "older")[seed % 2]) if seed < 10 else reference.random_ending(seed)
    )
    table, dice, moves = Table.of(game), random.Random(seed), np.zeros(state.MAX_MOVES, np.int16)
    while not table.over:
        legal = sorted(notation(*move) for move in table.moves())
        before = state.typed(state_of(game))
        assert sorted(game.legal_moves()) == legal and game.perft(1) == len(legal)
        assert sorted(map(write_move, moves[: compiled_moves(before, moves)].tolist())) == legal
        move = dice.choice(table.moves())
        table = table.after(*move)
        game.push(notation(*move))
        assert Table.of(game) == table
        assert compiled_play(before, read_move(notation(*move))) == state_of(game)
    assert game.legal_moves() == [] and game.perft(2) == 0
    assert game.winner() == (reference.minimax(table) < 0)


@given(st.integers(0, 10**6), st.sampled_from([0.1, 0.4, 0.6, 0.97]), st.integers(0, 33))
def test_bitboard_tricks_match_sets(seed, density, patch):
    dice = random.Random(seed)
    quilt = frozenset(cell for cell in sorted(reference.ALL) if dice.random() < density)

    def outline(covered):
        empty = reference.ALL - covered
        return sum(
            (r + y, c + x) not in empty for r, c in empty for y, x in ((0, 1), (1, 0), (0, -1), (-1, 0))
        )

    fits, seven, edges, snuggest = _look_at(Wide(bitboard.from_cells(quilt)), patch)
    assert fits == sum(1 << piece for piece in range(34) if reference.fitting(quilt, piece))
    assert seven == any(square <= quilt for square in reference.SEVENS)
    assert edges == outline(quilt)
    options = [outline(quilt | cells) for cells in reference.fitting(quilt, patch)]
    assert (snuggest >= 0) == bool(options)
    if options:
        assert outline(quilt | set(write_move(snuggest).cells)) == min(options)


def test_compiled_random_games_match_picking_from_the_list_of_moves():
    seed, total = [1], 0
    for _ in range(5):
        game = Game.new(3)
        while moves := game.legal_moves():
            game.push(moves[random_below(seed, len(moves))])
        total += game.scores()[0] - game.scores()[1]
    assert (
        play_random_games(state.typed(state_of(Game.new(3))), 5, np.ones(1, np.int64), new_shapes()) == total
    )
