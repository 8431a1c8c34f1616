import json
import threading

import pytest

from quiltsolve import InputError
from quiltsolve.patchwork import Exercise, Game, best_move, drill, engine_move, review, review_games

NAMES = [["Ada", "Ben"], ["Cy\x1b[2J<b>", "ada "], ["Ben", "Cy"]]


@pytest.fixture(scope="module")
def reviews():
    found = []
    for seed, names in enumerate(NAMES):
        game = Game.new(seed)
        while not game.is_over():
            game.push(engine_move(game, "easy"))
        found.append(review(game.with_headers(players=names, date=f"2026-03-0{9 - seed}"), nodes=100))
    return found


def faults_of(found, seat):
    return [remark for remark in found.moves if remark.fault and remark.player == seat]


def test_a_players_faults_are_summed_up(reviews):
    report = review_games(reviews, "ADA")
    older, newer = faults_of(reviews[1], 1), faults_of(reviews[0], 0)
    assert [(game.game_index, game.seats) for game in report.games] == [(1, [1]), (0, [0])]
    assert [game.won for game in report.games] == [
        reviews[1].game.winner() == 1,
        reviews[0].game.winner() == 0,
    ]
    assert (report.player, report.left_out, report.complete) == ("Ada", 1, True)
    assert report.trend == pytest.approx([sum(r.points_lost for r in each) for each in (older, newer)])
    for name, points, faults in report.kinds:
        own = [remark.points_lost for remark in older + newer if remark.kind == name]
        assert (points, faults) == (pytest.approx(sum(own) / 2, abs=0.01), len(own))
    for at, (_, points, _) in enumerate(report.phases):
        own = [
            remark.points_lost
            for found, seat in ((reviews[1], 1), (reviews[0], 0))
            for remark in faults_of(found, seat)
            if 18 * at <= found.game.at(remark.number - 1).players[seat].time < 18 * (at + 1)
        ]
        assert points == pytest.approx(sum(own) / 2, abs=0.01)
    assert sum(loss.points for loss in report.kinds) == pytest.approx(report.points_lost, abs=0.05)

    gravest = max(older + newer, key=lambda r: (r.threw_a_win, r.chance_lost, r.points_lost))
    assert (report.worst[0].number, report.worst[0].played) == (gravest.number, gravest.move)
    stored = json.loads(json.dumps(report.to_dict()))
    assert [Exercise.from_dict(each) for each in stored["worst"]] == report.worst == drill(reviews, "Ada")


def test_ways_to_name_the_player(reviews):
    def seats(games, player):
        return [game.seats for game in review_games(games, player).games]

    assert seats(reviews[:2], None) == seats(reviews[:2], [0, 1]) == [[1], [0]]
    assert seats(reviews, "1") == seats(reviews, 1) == [[1]] * 3
    assert seats(reviews, None) == [[0, 1]] * 3
    for games, player, cause in [
        (reviews, "Eve", "plays in none"),
        (reviews, 2, "from 0 to 1"),
        (reviews, [0], "a seat for each"),
        ([], 0, "no game"),
        (["game.json"], 0, "must be a Game"),
        ([reviews[0], Game.new(1)], 0, "game 2 has none"),
    ]:
        with pytest.raises(InputError, match=cause):
            review_games(games, player)


def test_a_name_stays_text(reviews):
    report = review_games(reviews, NAMES[1][0])
    assert "\x1b" not in str(report) and "<b>" in str(report) and "<b>" not in report.to_html()


def test_a_stopped_report_has_whole_games_only(reviews):
    stop = threading.Event()
    stop.set()
    report = review_games([reviews[0], reviews[1].game], 0, stop=stop)
    assert (len(report.games), report.complete) == (1, False) and "stopped" in report.summary
    assert drill(stop=stop) == []


def test_only_one_decision_wins_a_fresh_drill():
    exercises = drill(count=2, seed=1)
    assert exercises[0] == drill(count=1, seed=1)[0] != exercises[1]
    for exercise in exercises:
        decisions = {move.partition(":")[0] for move in exercise.game.legal_moves()}
        assert len(decisions) >= 3
        for decision in decisions:
            wins = exercise.best.partition(":")[0] == decision
            assert best_move(exercise.game, nodes=10**6, moves=[decision]).proven == (
                "win" if wins else "loss"
            )
            assert exercise.judge(decision).verdict == ("good" if wins else "bad")


def test_the_commands(cli, reviews, tmp_path):
    paths = [tmp_path / "first.json", tmp_path / "second.json"]
    for found, path in zip(reviews, paths, strict=False):
        found.game.save(path)
    options = (*paths, "--player", "Ada", "--nodes", 100)
    report = cli("patchwork", "review", *options, "--json", "--html", tmp_path / "page.html").json
    assert report == json.loads(json.dumps(review_games(reviews[:2], "Ada").to_dict()))
    assert (tmp_path / "page.html").read_text().count("<details") == 5

    first = report["worst"][0]
    typed = f"nonsense\n{first['played']}\n{first['best']}\n{report['worst'][1]['best']}\nanswer\nquit\n"
    talk = cli("patchwork", "drill", *options, stdin=typed).out
    assert talk.count("Right.") == 2 and talk.count("Try again") == talk.count("No: ") == 1
    assert "You solved 1 of 3" in talk and first["best"].split(":")[-1] not in talk.split("> ")[0]
    assert len(cli("patchwork", "drill", "--count", 1, "--seed", 1, "--json").json["exercises"]) == 1
    assert "needs their games" in cli("patchwork", "drill", "--player", "Ada").complaint


@pytest.mark.parametrize(("command", "option"), [("review", "--html"), ("best", "--svg"), ("race", "--svg")])
def test_no_command_writes_over_its_game(cli, tmp_path, command, option):
    path = tmp_path / "game.json"
    Game.new(1).save(path)
    assert "write over the input" in cli("patchwork", command, path, option, path).complaint
    assert Game.load(path) == Game.new(1)
