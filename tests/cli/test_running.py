"""Things that go wrong around a command, in real processes."""

import json
import os
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from quiltsolve.quilt import Game

MIDGAME = Path(__file__).parents[2] / "docs" / "midgame.json"
SAVED = Path(__file__).parents[1] / "release" / "saved"
PERFT = ("patchwork", "perft", MIDGAME, "2")

# Says when the search has begun to listen for Ctrl-C.
ANNOUNCING = """
import signal, sys
from quiltsolve.cli import run
run(sys.argv[1].split())
listen = signal.signal
signal.signal = lambda *given: (listen(*given), print("listening", flush=True))[0]
sys.exit(run(sys.argv[2].split()))
"""


def start(*arguments, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-m", "quiltsolve", *map(str, arguments)], **pipes | options)


def unwritable_home(tmp_path):
    """A file stands in for the folder, because permissions do not hold back root."""
    (tmp_path / "home").touch()
    kept = {key: value for key, value in os.environ.items() if not key.startswith(("XDG_", "QUILTSOLVE_"))}
    return kept | {"HOME": str(tmp_path / "home")}


def test_two_first_runs_at_once_and_one_with_nowhere_to_cache(tmp_path):
    fresh = os.environ | {"QUILTSOLVE_CACHE": str(tmp_path / "cache")}
    runs = [start(*PERFT, env=environment) for environment in (fresh, fresh, unwritable_home(tmp_path))]
    answers = {run.communicate()[0] for run in runs}
    warm = start(*PERFT, env=fresh).communicate()
    assert [run.returncode for run in runs] == [0, 0, 0] and warm == (*answers, "")


def test_moves_that_cannot_be_kept_at_home_are_printed(tmp_path):
    run = start("quilt", "play", "--seed", 1, stdin=subprocess.PIPE, env=unwritable_home(tmp_path))
    first = Game.new(seed=1).face_up[0]
    out, err = run.communicate(f"{first}\nquit\n")
    assert Game.from_dict(json.loads(out.splitlines()[-1])).layout.to_list() == [[first]]
    assert err.startswith("error: cannot write") and run.returncode == 2


@pytest.mark.parametrize("command", ["quilt deal", "patchwork patches", "patchwork patches --json", "--help"])
def test_a_closed_pipe_is_no_error(command):
    reader, writer = os.pipe()
    os.close(reader)
    run = start(*command.split(), stdout=writer)
    os.close(writer)
    assert (run.communicate()[1], run.returncode) == ("", 0)


def test_numba_switched_off_gets_one_line():
    run = start(*PERFT, env=os.environ | {"NUMBA_DISABLE_JIT": "1"})
    complaint = run.communicate()[1]
    assert complaint.count("\n") == 1 and "NUMBA_DISABLE_JIT" in complaint and run.returncode == 2


def test_commands_that_compile_nothing_do_not_import_numba():
    commands = [
        "patchwork new",
        "patchwork patches",
        f"patchwork show {MIDGAME}",
        "patchwork move - advance",
        "quilt deal",
        f"quilt check {SAVED / 'answer.json'}",
        f"quilt verify {SAVED / 'certificates/argument.json'}",
    ]
    script = (
        "import sys; from quiltsolve.cli import run; codes = [run(line.split()) for line in sys.argv[1:]]"
    )
    script += "; print(codes, sorted({'numba', 'llvmlite', 'ortools'} & set(sys.modules)))"
    line = [sys.executable, "-c", script, *commands]
    done = subprocess.run(line, input=MIDGAME.read_text(), capture_output=True, text=True)
    assert done.stdout.splitlines()[-1] == f"{[0] * len(commands)} []"


def test_a_full_disk_leaves_the_game_as_it_was(tmp_path):
    game = tmp_path / "game.json"
    game.write_text(MIDGAME.read_text())
    run = start(
        "patchwork", "undo", game, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))
    )
    assert run.communicate()[1].startswith("error: cannot write") and run.returncode == 2
    assert game.read_text() == MIDGAME.read_text() and list(tmp_path.iterdir()) == [game]


@pytest.mark.parametrize(
    ("warm_up", "search", "key"),
    [
        ("patchwork pack 1", "patchwork pack 1 2 3 4 5 6 7 8 9 --count --time-limit 900", "moves"),
        ("patchwork pack 1", "patchwork pack --goal full --minimise patches --time-limit 900", "bound"),
        ("patchwork pack 1", "patchwork record --time-limit 900", "score"),
        (
            "patchwork best docs/midgame.json --nodes 9",
            "patchwork review docs/midgame.json --time 900",
            "summary",
        ),
        ("quilt hint docs/table.json", "quilt hint docs/table.json --time 900", "move"),
        ("quilt deal", "quilt odds --games 99999 --workers 1", "games"),
    ],
)
def test_ctrl_c_gives_the_answer_so_far(warm_up, search, key):
    command = [sys.executable, "-c", ANNOUNCING, warm_up, f"{search} --json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=MIDGAME.parents[1]) as run:
        next(line for line in run.stdout if line == "listening\n")
        time.sleep(1)
        run.send_signal(signal.SIGINT)
        assert key in json.loads(run.stdout.read().replace("listening", ""))


def test_the_shell_completes_commands():
    asked = {"_QUILTSOLVE_COMPLETE": "complete_bash", "COMP_WORDS": "quiltsolve quilt po", "COMP_CWORD": "2"}
    assert start(env=os.environ | asked).communicate()[0].split() == ["possible"]
