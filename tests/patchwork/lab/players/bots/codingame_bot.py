"""A bot as one writes it for CodinGame: it knows only the protocol. It buys the first patch that fits.

It also checks the opponent's moves against the opponent's quilt, and stops with an error if they differ.
"""

import contextlib


def covered(shape, flip, turns, x, y):
    cells = [(c, r) for r, row in enumerate(shape.split("|")) for c, mark in enumerate(row) if mark == "O"]
    if flip:
        cells = [(-c, r) for c, r in cells]
    for _ in range(turns):
        cells = [(-r, c) for c, r in cells]
    left, top = min(c for c, _ in cells), min(r for _, r in cells)
    return {(c - left + x, r - top + y) for c, r in cells}


def read_player():
    buttons, time, _ = map(int, input().split())
    return buttons, time, {(x, y) for y in range(9) for x, mark in enumerate(input()) if mark == "."}


def choose(offer, free):
    for number, shape in offer:
        for y in range(9):
            for x in range(9):
                for flip, turns in [(1, 1), (0, 3), (1, 2), (0, 0), (1, 3), (0, 1), (1, 0), (0, 2)]:
                    if (x, y + 1) in free or (x, y) in free:
                        if covered(shape, flip, turns, x, y) <= free:
                            return f"PLAY {number} {x} {y} {flip} {turns} nice one"
    return "SKIP too dear"


assert [input() for _ in range(4)] == ["9", "5 11 17 23 29 35 41 47 53", "5", "20 26 32 44 50"]
shapes, theirs_before = {}, None
with contextlib.suppress(EOFError):
    while True:
        (buttons, time, free), (_, _, theirs) = read_player(), read_player()
        patches = [input().split() for _ in range(int(input()))]
        leather = int(input())
        assert leather == 0 or 0 <= time + leather < 7
        for words in [input().split() for _ in range(int(input()))]:
            if words[0] == "PLAY" and theirs_before is not None:
                number, x, y, flip, turns = map(int, words[1:])
                theirs_before -= covered(shapes[number] if number >= 0 else "O", flip, turns, x, y)
        assert theirs_before in (None, theirs)
        theirs_before = theirs
        shapes |= {int(number): shape for number, *_, shape in patches}
        offer = [(number, shape) for number, _, cost, _, shape in patches[:3] if int(cost) <= buttons]
        print(choose([(leather, "O")] if leather else offer, free), flush=True)
