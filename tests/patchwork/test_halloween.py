"""The Halloween box has its own price tags wherever a price counts or is shown."""

import json
import random
import re

import pytest

from quiltsolve import InputError
from quiltsolve.patchwork import (
    Batch,
    Game,
    Review,
    best_move,
    match,
    move_name,
    pack,
    patch_name,
    patch_table,
    race,
    review,
)
from quiltsolve.patchwork.lab.players.protocol import write_request
from quiltsolve.patchwork.studies.race.bags import most_cells
from quiltsolve.runtime.limit import Limit
from tests.patchwork import reference
from tests.patchwork.reference import Table, notation, tag

REPRICED = [patch for patch in range(1, 34) if tag(patch, "halloween") != tag(patch, "current")]
STANDARD_NAMES = [patch_name(patch).removeprefix("the ") for patch in REPRICED]


def tag_text(patch, edition):
    return "/".join(map(str, tag(patch, edition)))


def played(seed):
    game, dice = Game.new(seed, edition="halloween"), random.Random(seed)
    table = Table.of(game)
    while not table.over:
        assert sorted(game.legal_moves()) == sorted(notation(*move) for move in table.moves())
        move = dice.choice(table.moves())
        table = table.after(*move)
        game.push(notation(*move))
        assert Table.of(game) == table
    return game


def ending(seed):
    data = reference.random_ending(seed, "halloween").to_dict()
    return Game.from_dict(data | {"circle": random.Random(seed).sample([2, 6, 10, 11, 14, 16, 1], 4)})


def test_the_patches(cli):
    rows = cli("patchwork", "patches", "--edition", "halloween", "--json").json
    assert rows == patch_table(edition="halloween") and len(REPRICED) == 14
    assert all((row["cost"], row["time"], row["income"]) == tag(row["id"], "halloween") for row in rows)
    assert "cost 0 time 3" in cli("patchwork", "patches", "--edition", "halloween").out.split("\n")[1]
    assert move_name("2:a1,b1,a2", "halloween") == "the corner (0/3/0) on a1,b1,a2"


@pytest.mark.parametrize("seed", range(3))
def test_a_batch_plays_as_the_reference_does(seed):
    game = played(seed)
    batch, replay = Batch(1, starts=game.at(0)), game.at(0)
    for move in game.moves:
        assert (batch.legal[0] == replay.action_mask()).all()
        assert (batch.observations()[0] == replay.observation()).all()
        batch.step([replay.action(move)])
        replay.push(move)
    assert tuple(batch.scores()[0]) == game.scores() and batch.game(0).edition == "halloween"


def test_shuffled_batches_and_matches_keep_the_box():
    batch = Batch(1, seed=1, edition="halloween")
    assert (batch.legal[0] == batch.game(0).action_mask()).all()
    for result in match("greedy", "random", games=2, seed=1, edition="halloween", workers=0).results:
        assert result.game.edition == "halloween" and Game.from_dict(result.game.to_dict()).is_over()


def can_get_the_bonus(table, seat):
    if table.over or any(side.bonus for side in table.sides):
        return table.sides[seat].bonus
    return any(can_get_the_bonus(table.after(*move), seat) for move in table.moves())


@pytest.mark.parametrize("seed", range(12))
def test_endings_and_races_agree_with_the_reference(seed):
    game = ending(seed)
    found = best_move(game, nodes=2_000_000)
    assert found.exact and found.margin == int(max(reference.move_values(game).values()))
    for seat, prospect in enumerate(race(game, time_limit=600).players):
        assert (prospect.status != "gone") == can_get_the_bonus(Table.of(game), seat)


def test_the_race_counts_the_quicker_patches():
    assert (
        most_cells(frozenset({19, 20, 10}), 46, box=1) >= 14 > most_cells(frozenset({19, 20, 10}), 46, box=0)
    )


def test_no_text_or_picture_shows_a_standard_tag():
    game = played(4)
    judged = review(game.at(12), nodes=300)
    advice = [best_move(game.at(moves), nodes=300, top=4) for moves in (0, 5, 11)]
    texts = [str(judged), judged.to_html(), str(Review.from_dict(judged.to_dict(), judged.game))]
    texts += [form(each) for each in (game.at(0), *advice) for form in (str, lambda it: it._repr_svg_())]
    words = " ".join(" ".join(texts).split())
    assert [name for name in STANDARD_NAMES if f" {name}" in words] == []
    assert all(
        tag_text(patch, "halloween") in words for patch in REPRICED if patch not in game.at(0).circle[:3]
    )
    for patch, shown in re.findall(r"\b(\d+): (\d+/\d/\d)", words):
        assert shown == tag_text(int(patch), "halloween")


def test_moves_are_spoken_and_refused_by_its_tags():
    game = Game.new(
        circle=[2, 19, 25, *(p for p in range(3, 34) if p not in (19, 25)), 1], edition="halloween"
    )
    with pytest.raises(InputError, match=r"costs 9 .* long L \(9/2/2\)"):
        game.push("19:a1,a2,a3,a4,b4")
    circle = json.loads(write_request(game, Limit(1), True))["position"]["circle"]
    assert all(
        (each["cost"], each["time"], each["income"]) == tag(each["id"], "halloween") for each in circle
    )
    game.push("0/3/0:a1,b1,a2")
    assert game.moves == ["2:a1,b1,a2"] and game.players[0].buttons == 5


@pytest.mark.parametrize("edition, other", [("halloween", "current"), ("current", "halloween")])
def test_a_circle_of_the_other_boxs_tags_is_told_its_edition(edition, other, cli):
    circle = Game.new(1).circle
    tags = [tag_text(patch, edition) for patch in circle]
    settled = [
        text if tags.count(text) == 1 else str(patch) for patch, text in zip(circle, tags, strict=True)
    ]
    assert Game.new(circle=settled, edition=edition).circle == circle
    for entries in (tags, settled):
        refusal = cli("patchwork", "new", "--circle", " ".join(entries), "--edition", other).complaint
        assert f"add --edition {edition}" in refusal


def test_moves_that_fit_only_halloween_say_so():
    with pytest.raises(InputError, match='"edition": "halloween"'):
        Game.from_dict(played(5).to_dict() | {"edition": "current"})


def test_packing_minimises_its_prices():
    quilt = ["..#######", ".########", *["#########"] * 7]
    values = [
        pack(2, 4, goal="full", on=quilt, minimise="cost", edition=it).value for it in (None, "halloween")
    ]
    assert values == [1, 0]
    with pytest.raises(InputError, match="halloween edition"):
        pack(2, on=Game.new(1, edition="halloween"), edition="current")
