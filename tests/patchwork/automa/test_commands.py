from quiltsolve.patchwork import Game


def test_a_real_table_is_kept_move_by_move(cli, tmp_path):
    (path := tmp_path / "g.json").write_text(cli("patchwork", "new", "--seed", 1, "--automa", 5).out)
    assert "player 0's turn" in cli("patchwork", "move", path, "card:3").complaint
    assert "no card is due" in cli("patchwork", "move", path, "draw").complaint
    assert "the Automa takes the S (7/6/3)" in cli("patchwork", "move", path, "pass", "card:10").out
    assert cli("patchwork", "show", path, "--json").json["automa"]["patches"] == [11]
    assert (
        cli("patchwork", "best", path, "--nodes", 500, "--json").json["move"] in Game.load(path).legal_moves()
    )
    assert cli("patchwork", "undo", path).code == 0
    assert "which card" in cli("patchwork", "best", path).complaint
    assert "Automa's turn" in cli("patchwork", "move", path, "15").complaint
    assert cli("patchwork", "move", path, "draw", "--json").json["moves"][1].startswith("card:")
    assert cli("patchwork", "review", path, "--nodes", 100, "--json").json["luck"] is not None
    assert cli("patchwork", "pack", 1, "--on", path).code == 0
    for command in (["race", path], ["perft", path, 1], ["match", "greedy", "random", "--from", path]):
        assert "Automa" in cli("patchwork", *command).complaint


def test_play_deals_the_cards_and_undo_keeps_their_order(cli, tmp_path):
    options = ["patchwork", "play", "--game", tmp_path / "g.json", "--json"]
    first = cli(*options, "--seed", 1, "--automa", 2, "--deck", "tactical", stdin="pass\n")
    assert "The next card shows a budget of" in first.err and Game.from_dict(first.json).to_move == 0
    assert cli(*options, stdin="undo\nundo\npass\n").json == first.json
    assert Game.from_dict(cli(*options, stdin="pass\n" * 60).json).winner() == 1


def test_a_mirrored_game_asks_for_each_card_and_resumes_so(cli, tmp_path):
    options = ["patchwork", "play", "--game", tmp_path / "g.json", "--json"]
    assert cli(*options, "--seed", 1, "--automa", 5, "--mirror", stdin="pass\n").json["moves"] == ["advance"]
    resumed = cli(*options, stdin="13\n9\nundo\ncard 10\n")
    assert resumed.json["moves"] == ["advance", "card:10"] and "must be from 1 to 12" in resumed.err
    assert "--automa" in cli("patchwork", "play", "--mirror").complaint
    assert "--automa gives its level" in cli("patchwork", "play", "--automa", 1, "--level", "easy").complaint
