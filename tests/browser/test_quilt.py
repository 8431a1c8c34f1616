"""Questions, the atlas and the solitaire."""

from playwright.sync_api import expect

from quiltsolve import quilt


def test_a_question_lives_in_the_address(user):
    user.go("possible")
    answer = user.page.locator(".answers")
    user.field("mind-wrecking-sudoku").check()
    expect(answer).to_contain_text("Impossible: mind-wrecking-sudoku")
    user.look("possible")
    user.field("Corners touch").check()
    user.page.reload()
    expect(answer.locator(".tile")).to_have_count(36)
    user.press("Back")
    expect(answer.locator(".tile")).to_have_count(35)
    user.look("answer")


def test_a_refusal_stays_in_the_answers_card(desktop):
    desktop.go("possible?goals=sudoku,small-square")
    desktop.tap(desktop.page.locator("h1"))
    expect(desktop.page.locator(".answer")).to_contain_text("both a small and a large square")


def test_an_outline_with_pins_and_conditions_has_solutions(desktop):
    desktop.go("possible?tiles=4x4")
    desktop.press("Draw an outline")
    grid, answer = desktop.page.locator(".pattern"), desktop.page.locator(".answers")
    corner = {"x": 20, "y": 20}
    desktop.tap(grid, corner)
    expect(answer.get_by_role("alert")).to_contain_text("one cell for each tile")
    desktop.field("Pin pips").select_option(label="2")
    desktop.tap(grid, corner)
    desktop.field("No pip twice in rows").check()
    desktop.press("Clear", "Undo", "Page through the solutions", "Next")
    desktop.page.reload()
    pattern = ["?2 ? ? ?".split(), *[["?"] * 4] * 3]
    count = quilt.count("distinct-pips:rows", tiles="4x4", pattern=pattern).pip_grids
    expect(answer).to_contain_text(f"Solution 2 of {count}")
    expect(answer.locator(".tile").first).to_contain_text("2")
    grid.scroll_into_view_if_needed()
    desktop.look("solutions")


def test_the_atlas_explains_its_columns_and_links_to_the_questions(phone):
    phone.go("atlas")
    first = phone.page.locator("tr", has_text="small-square").locator("a").first
    expect(first).to_have_text("no", timeout=90_000)
    assert set(phone.page.locator("thead div").all_inner_texts()) == set(
        phone.page.locator("dt").all_inner_texts()
    )
    phone.look("atlas")
    phone.tap(first)
    expect(phone.page.locator(".answer").first).to_be_in_viewport()
    expect(phone.page.locator(".answer").first).to_contain_text("Impossible: small-square")


def test_an_impossible_goal_is_not_dealt_without_a_warning(user):
    user.go("solitaire")
    user.field("small-square").check()
    expect(user.alert).to_contain_text("No deal can reach this goal")
    expect(user.button("Deal anyway")).to_be_in_viewport()
    user.look("deal")
    user.field("Corners touch").check()
    user.press("Shuffle and deal")
    expect(user.page.locator(".hand button")).to_have_count(5)


def test_the_solitaire_is_played_to_the_end_by_hints(user):
    game = quilt.Game.new("rectangle", seed=1)
    for move in quilt.possible("rectangle", deal=quilt.Deal.new(seed=1)).moves[:-2]:
        game.push(move)
    user.open("solitaire", game)
    for left in (1, 0):
        user.press("Hint")
        expect(user.page.locator(".spot.hinted")).to_be_in_viewport(ratio=0.9)
        user.look("solitaire")
        user.tap(user.page.locator(".spot.hinted"))
        expect(user.page.locator(".quilt .tile")).to_have_count(60 - left)
    expect(user.page.locator(".earned.goal")).to_contain_text("rectangle")
    user.press("Back")
    assert user.download(quilt.Game).is_won()


def test_the_legal_cells_of_a_wide_quilt_are_in_view(phone):
    game = quilt.Game.new(seed=1)
    while game.tiles_left > 40:
        game.push(max(game.legal_moves(), key=lambda move: move.cell[1]))
    assert game.layout.shape[1] > 12
    phone.open("solitaire", game)
    for tile in sorted({move.tile for move in game.legal_moves()})[:3]:
        phone.press(tile)
        spots = phone.page.locator(".spot")
        expect(spots).to_have_count(sum(move.tile == tile for move in game.legal_moves()))
        for spot in spots.all():
            expect(spot).to_be_in_viewport(ratio=0.9)
    phone.look("wide")


def test_a_real_table_is_mirrored_and_corrected(phone):
    phone.go("solitaire")
    phone.field("Tiles").fill("3x3")
    phone.field("Tiles").blur()
    phone.press("Mirror a real table", "A1", "B2", "C3")
    phone.look("mirror")
    phone.press("Start", "B2")
    phone.tap(phone.page.locator(".spot"))
    phone.press("B3")
    phone.expect_place("1 of 1")
    phone.press("Correct a tile", "B3", "B1", "Correct a tile", "A1", "A3")
    phone.page.reload()
    table = phone.download(quilt.Game).to_dict()
    assert (table["quilt"], table["face_up"], table["deal"]) == (["B2"], ["A3", "B1", "C3"], None)
