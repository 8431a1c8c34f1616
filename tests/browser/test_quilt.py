"""Questions, the atlas and the solitaire."""

import io
import re
import subprocess
import sys
import zipfile

import pytest

from quiltsolve import quilt


@pytest.mark.core
def test_a_question_lives_in_the_address_and_behind_its_tab(user):
    user.press("Possible?", "mind-wrecking-sudoku")
    user.look("possible")
    if user.is_phone:
        user.press("Show the answer")
    user.see(".answers", "Impossible: mind-wrecking-sudoku")
    user.look("impossible")
    if user.is_phone:
        user.press("Change the question")
    user.press("Corners touch", "Possible?", "Games")
    user.reload()
    user.press("Possible?")
    user.count(".answers .tile", 36)
    user.press("Back")
    user.count(".answers .tile", 35)
    user.look("answer")


def test_a_tap_on_the_tab_before_the_first_drawing_keeps_the_question(desktop):
    desktop.go("possible?goals=small-square")
    desktop.see(".answers", "Impossible: small-square")
    page = desktop.run("fetch('/').then((reply) => reply.text())")
    desktop.go("games")
    desktop.go(re.search(r'<a (?=[^>]*data-tab="possible")[^>]*href="#([^"]*)"', page)[1])
    desktop.see(".answers", "Impossible: small-square")


def test_a_proof_is_downloaded_and_checks_itself(desktop, tmp_path):
    desktop.go("possible?goals=small-square")
    zipfile.ZipFile(io.BytesIO(desktop.saved_by("Download the proof"))).extractall(tmp_path)
    subprocess.run([sys.executable, "-I", tmp_path / "proof" / "check.py"], check=True)


def test_a_refusal_stays_in_the_answers_card(desktop):
    desktop.go("possible?goals=sudoku,small-square")
    desktop.see(".answer", "both a small and a large square")


def test_equal_totals_on_all_lines_make_a_magic_square(desktop):
    desktop.go("possible?tiles=4x4&shape=4x4&corners=true")
    desktop.press(*(f"Equal pip totals in {lines}" for lines in ("diagonals", "rows", "columns")))
    desktop.see(".answer h2", "Possible: equal pip totals in rows, columns and diagonals")
    places = "probe.all('.answer .tile').map((tile) => [tile.getAttribute('transform'), tile.textContent])"
    pips = {
        tuple(int(float(at)) for at in place[10:-1].split()): int(name[1])
        for place, name in desktop.run(places)
    }
    assert sum(pips[at, at] for at in range(4)) == sum(pips[at, 3 - at] for at in range(4)) == 10


def test_an_answer_speaks_the_forms_words_and_offers_only_what_works(desktop):
    desktop.go("possible?tiles=3x4&shape=4x3&with=distinct-colours:columns+distinct-pips:rows")
    desktop.see(".answer h2", "Impossible: no colour twice in columns")
    assert "pip" not in desktop.texts(".answer h2")[0] and "distinct-" not in desktop.text(".answers")
    desktop.go("possible?goals=donut")
    desktop.see(".answer", "To see other solutions")
    assert "Page through" not in desktop.text(".answers")


def test_an_outline_with_pins_and_conditions_has_solutions(desktop):
    def tap_corner():
        box = desktop.run("probe.approach(arguments[0])", desktop.find(".pattern"))
        desktop.point((box["x"] + 20, box["y"] + 20))

    desktop.go("possible?tiles=4x4")
    desktop.press("Draw an outline")
    tap_corner()
    desktop.see(".answers [role=alert]", "one cell for each tile")
    desktop.choose("Pin pips", "2")
    tap_corner()
    desktop.press("Clear", "No pip twice in rows", "Undo", "Page through the solutions", "Next")
    desktop.reload()
    pattern = ["?2 ? ? ?".split(), *[["?"] * 4] * 3]
    count = quilt.count("distinct-pips:rows", tiles="4x4", pattern=pattern).pip_grids
    desktop.see(".answers", f"Solution 2 of {count}")
    assert "2" in desktop.texts(".answers .tile")[0]
    desktop.look("solutions")


def test_the_atlas_explains_its_columns_and_links_to_the_questions(phone):
    phone.go("atlas")
    entry = "td a[href*='goals=small-square']"
    phone.see(entry, "no")
    assert set(phone.texts("thead div")) == set(phone.texts("dt"))
    phone.look("atlas")
    phone.tap(entry)
    assert phone.in_reach(phone.find(".answer h2", "Impossible: small-square"))


def test_an_impossible_goal_is_not_dealt_without_a_warning(user):
    user.press("Solitaire", "small-square")
    user.see("[role=alert]", "No deal can reach this goal")
    assert user.in_reach(user.control("Deal anyway"))
    user.look("deal")
    user.press("Corners touch", "Shuffle and deal")
    user.count(".hand button", 5)


@pytest.mark.core
def test_the_first_tap_after_typing_deals_and_the_shape_is_shown(phone):
    phone.press("Solitaire")
    phone.type("Tiles", "4x2")
    phone.type("Shape", "2x4")
    phone.press("Shuffle and deal")
    phone.see(".goal h2", "2x4")
    phone.press("New game", "Conditions (0)", "No colour twice in columns", "Shuffle and deal")
    phone.see(".goal h2", "no colour twice in columns")


def test_a_missed_shape_is_said(phone):
    game = quilt.Game.new(tiles="4x2", shape="2x4", seed=1)
    for move in quilt.possible(tiles="4x2", shape="1x8", deal=quilt.Deal.new(tiles="4x2", seed=1)).moves:
        game.push(move)
    phone.open("solitaire", game)
    phone.see(".goal h2", "Missed")
    phone.see(".stacks", "2x4")


def test_the_solitaire_is_played_to_the_end_by_hints(user):
    game = quilt.Game.new("rectangle", seed=1)
    for move in quilt.possible("rectangle", deal=quilt.Deal.new(seed=1)).moves[:-2]:
        game.push(move)
    user.open("solitaire", game)
    for left in (1, 0):
        user.press("Hint")
        assert user.in_reach(user.find(".spot.hinted"))
        user.look("solitaire")
        user.tap(".spot.hinted")
        user.count(".quilt .tile", 60 - left)
    user.see(".earned.goal", "rectangle")
    user.press("Back")
    assert user.download(quilt.Game).is_won()


@pytest.mark.parametrize("axis", [0, 1], ids=["tall", "wide"])
def test_the_legal_cells_of_a_long_quilt_are_in_view(phone, axis):
    game = quilt.Game.new(seed=1)
    while game.tiles_left > 40:
        game.push(max(game.legal_moves(), key=lambda move: move.cell[axis]))
    assert game.layout.shape[axis] > 12
    phone.open("solitaire", game)
    for tile in sorted({move.tile for move in game.legal_moves()})[:3]:
        phone.press(tile)
        phone.count(".spot", sum(move.tile == tile for move in game.legal_moves()))
        assert phone.run("probe.all('.spot').every(probe.isInReach)")
    phone.press("Hint")
    assert phone.in_reach(phone.find(".spot.hinted")) and phone.in_reach(phone.control("Play it"))
    phone.look(f"long-{axis}")


def test_a_won_quilt_is_shown_whole(phone):
    game = quilt.Game.new(seed=1)
    for move in quilt.possible(shape="20x3", deal=quilt.Deal.new(seed=1)).moves:
        game.push(move)
    phone.open("solitaire", game)
    phone.count(".quilt .tile", 60)
    assert phone.run("probe.all('.quilt .tile').every(probe.isInReach)")
    phone.look("won")


def test_a_real_table_is_mirrored_and_corrected(phone):
    phone.press("Solitaire")
    phone.type("Tiles", "3x3")
    phone.press("Mirror a table", "A1", "B2")
    phone.reload()
    phone.press("C3")
    phone.look("mirror")
    phone.press("Start", "B2")
    phone.tap(".spot")
    phone.press("B3")
    phone.expect_place("1 of 1")
    phone.press("Correct a tile", "B3", "B1", "Correct a tile", "A1", "A3")
    phone.reload()
    table = phone.download(quilt.Game).to_dict()
    assert (table["quilt"], table["face_up"], table["deal"]) == (["B2"], ["A3", "B1", "C3"], None)
