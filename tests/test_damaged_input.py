"""Each reader, fed damaged copies of a good file, answers or complains in one line."""

import json
import random
import re
from pathlib import Path

import pytest

SAMPLES = Path(__file__).with_name("samples")
ROWS = "###......\n##.......\n" + ".........\n" * 7
READERS = {
    "game": ("patchwork best - --nodes 50", (SAMPLES / "patchwork/game_v1.json").read_text()),
    "position": ("patchwork best - --nodes 50", (SAMPLES / "patchwork/position_v1.json").read_text()),
    "solo": ("patchwork best - --nodes 50", (SAMPLES / "patchwork/game_v2.json").read_text()),
    "quilt rows": ("patchwork pack 2 33 --on -", ROWS),
    "deal": ("quilt possible rectangle --deal -", (SAMPLES / "quilt/deal_v1.json").read_text()),
    "solitaire": ("quilt hint - --nodes 50", (SAMPLES / "quilt/game_v1.json").read_text()),
    "layout": ("quilt check -", "A1 B2 C1\nD2 . A2\nB1 C2 D1\n"),
    "start": ("quilt possible rectangle --tiles 4x4 --time-limit 1 --from -", "A1 B2 C1\nD2 . A2\n"),
}
STRANGERS = [
    *map(json.dumps, [None, True, -1, 0, 2**70, 1.5, "", "A0", "ZZ9", "\u00b2", "\ud800", [], [[]], {}]),
    "NaN",
]


def damaged(text, chance):
    words = re.findall(r'"[^"]*"|\w+|.', text, re.S)
    values = [at for at, word in enumerate(words) if word[0].isalnum() or word[0] in '"#.']
    at = chance.choice(values)
    way = chance.randrange(5)
    if way == 0:
        return text[: chance.randrange(len(text))]
    words[at] = ["", words[chance.choice(values)], chance.choice(STRANGERS), chance.choice(STRANGERS)][
        way - 1
    ]
    return "".join(words)


@pytest.mark.parametrize("reader", READERS)
def test_no_damage_gives_a_traceback(cli, reader):
    (command, text), chance, codes = READERS[reader], random.Random(reader), set()
    for _ in range(150):
        outcome = cli(*command.split(), "--json", stdin=damaged(text, chance))
        assert outcome.complaint if outcome.code == 2 else outcome.json
        codes.add(outcome.code)
    assert 2 in codes and cli(*command.split(), stdin=text).code == 0
