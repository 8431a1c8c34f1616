import json
import random

import pytest

from quiltsolve.patchwork import Game, highest_score, pack
from quiltsolve.patchwork.analysis.levels import engine_move
from quiltsolve.patchwork.studies.record.highest import STORED
from quiltsolve.patchwork.studies.record.relaxation import WALK, Itinerary, Relaxation
from quiltsolve.patchwork.studies.record.staging import stage
from quiltsolve.runtime.cpsat import solve
from quiltsolve.runtime.limit import Limit

RECORDS = [Game.from_dict(data) for data in json.loads(STORED.read_text()).values()]


def schedule_of(game, seat):
    table, steps, leather = Game.from_dict({**game.to_dict(), "moves": []}), {}, 0
    for move in game.moves:
        mover, start = table.to_move, table.players[seat].time
        table.push(move)
        if mover == seat and move == "advance":
            steps |= dict.fromkeys(range(start, table.players[seat].time), WALK)
        elif mover == seat and move.patch:
            steps[start] = move.patch
        else:
            leather += mover == seat
    return Itinerary(steps, leather)


def played(seed):
    game, chance = Game.new(seed, edition=["current", "older", "halloween"][seed % 3]), random.Random(seed)
    while not game.is_over():
        game.push(
            engine_move(game, "beginner") if chance.random() < seed / 8 else chance.choice(game.legal_moves())
        )
    return game


def relaxed_score(schedule, edition):
    relaxed = Relaxation(edition)
    relaxed.fix(schedule)
    solver = solve(relaxed.model, Limit(60))
    return solver and solver.value(relaxed.score)


@pytest.mark.parametrize("number", range(10))
def test_real_games_satisfy_the_relaxation(number):
    game = RECORDS[number] if number < len(RECORDS) else played(number - len(RECORDS))
    for seat, player in enumerate(game.players):
        granted = 0 if player.has_bonus else 7
        assert relaxed_score(schedule_of(game, seat), game.edition) == game.scores()[seat] + granted


def test_the_relaxation_refuses_a_patch_that_cannot_be_paid_for():
    assert relaxed_score(Itinerary({0: 30} | dict.fromkeys(range(5, 53), WALK), 0), "current") is None


def test_a_schedule_is_staged_as_a_whole_game():
    schedule = schedule_of(RECORDS[0], RECORDS[0].winner())
    sewing = pack([patch for patch in schedule.steps.values() if patch], leather=schedule.leather).moves
    assert max(stage(schedule, sewing, "current").scores()) == 85


def test_no_bound_is_claimed_without_a_proof(cli):
    found = highest_score(time_limit=1e-9)
    assert (found.score, found.bound, found.stored) == (85, None, True)
    outcome = cli("patchwork", "record", "--time-limit", "1e-9", "--afresh")
    assert outcome.code == 3 and "No game" in outcome.out


def test_each_edition_has_its_stored_game():
    scores = {game.edition: max(game.scores()) for game in RECORDS if game.is_over()}
    assert scores == {"current": 85, "older": 85, "halloween": 82}


def test_the_record_is_proven(cli):
    found = cli("patchwork", "record", "--time-limit", 600, "--json").json
    assert found["score"] == found["bound"] == max(Game.from_dict(found["game"]).scores()) == 85
