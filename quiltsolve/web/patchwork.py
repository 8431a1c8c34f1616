"""The routes for a game of Patchwork. Each takes a request's JSON and returns the answer's."""

import contextlib
from typing import Any

from fastapi import APIRouter

from quiltsolve.errors import InputError
from quiltsolve.files.values import fields
from quiltsolve.patchwork import CARDS, Game, engine_move, patch_name
from quiltsolve.patchwork.analysis.levels import LEVEL_NOTES
from quiltsolve.patchwork.draw.picture import patch_colour
from quiltsolve.patchwork.game.automa import budgets_to_tell
from quiltsolve.patchwork.game.file import MAX_BUTTONS, MAX_INCOME
from quiltsolve.patchwork.game.game import is_solo, picture_of, solo_of
from quiltsolve.patchwork.model.automa import AUTOMA, DECKS, LEVELS
from quiltsolve.patchwork.model.patches import EDITIONS, INCOME_SPACES, LAST_SPACE, LEATHER_SPACES, ON_OFFER
from quiltsolve.patchwork.model.worth import patch_table
from quiltsolve.web.guard import Asked, listed
from quiltsolve.web.searches import Stop

router = APIRouter()


def facts() -> dict[str, Any]:
    return {
        "editions": {
            edition: {
                row["id"]: row | {"colour": patch_colour(row["id"]), "name": patch_name(row["id"], edition)}
                for row in patch_table(edition=edition)
            }
            for edition in EDITIONS
        },
        "levels": LEVEL_NOTES,
        "automa": {
            "levels": {number: level._asdict() for number, level in LEVELS.items()},
            "decks": list(DECKS),
            "cards": {number: card._asdict() for number, card in CARDS.items()},
        },
        "track": {"last": LAST_SPACE, "income": INCOME_SPACES},
        "highest": {"buttons": MAX_BUTTONS, "income": MAX_INCOME, "time": LAST_SPACE},
    }


def _standing(game: Game) -> dict[str, Any]:
    return {"scores": game.scores(), "winner": game.winner()}


def _is_automas_turn(game: Game) -> bool:
    return is_solo(game) and game.to_move == AUTOMA


def _advance(game: Game) -> dict[str, int] | None:
    """What an advance would earn, a payday on the way included."""
    if game.is_over() or game.leather_due or _is_automas_turn(game):
        return None
    later = game.copy()
    later.push("advance")
    return {"buttons": later.players[game.to_move].buttons - game.players[game.to_move].buttons}


def _obstacles(game: Game, barred: set[int]) -> dict[int, str]:
    """Why each of these patches on offer is in no legal move."""
    buttons, patches = game.players[game.to_move].buttons, EDITIONS[game.edition].patches
    return {patch: "too dear" if patches[patch].cost > buttons else "fits nowhere" for patch in barred}


def _automa(game: Game) -> dict[str, Any] | None:
    """Its side of the table, with the patches that it has taken since the person's last move."""
    since = max((at + 1 for at, mover in enumerate(game.movers) if mover != AUTOMA), default=0)
    if not (side := game.automa) or not (earlier := game.at(since).automa):
        return None
    just_taken = side.patches[len(earlier.patches) :]
    return side._asdict() | {"budgets": budgets_to_tell(solo_of(game)), "just_taken": just_taken}


def _view(game: Game) -> dict[str, Any]:
    lead = max(player.time for player in game.players)
    players = [
        player._asdict()
        | {
            "breakdown": score._asdict(),
            "pieces": [each._asdict() for each in seat.pieces],
        }
        for player, score, seat in zip(game.players, game.breakdown(), picture_of(game).seats, strict=True)
    ]
    offer, legal = game.circle[:ON_OFFER], game.legal_moves()
    return _standing(game) | {
        "game": game.to_dict(),
        "players": players,
        "offer": offer,
        "obstacles": {}
        if _is_automas_turn(game)
        else _obstacles(game, set(offer) - {move.patch for move in legal}),
        "advance": _advance(game),
        "rest": game.circle[ON_OFFER:],
        "leather": [space for space in LEATHER_SPACES[game.edition] if space > lead],
        "to_move": game.to_move,
        "leather_due": game.leather_due,
        "legal": legal,
        "movers": game.movers,
        "automa": _automa(game),
    }


@router.post("/new")
def new(asked: Asked) -> dict[str, Any]:
    return _view(Game.new(**fields(asked, "the request", [], ["seed", "edition", "automa", "deck"])))


@router.post("/view")
def view(asked: Asked) -> dict[str, Any]:
    """`asked` is a game file."""
    return _view(Game.from_dict(asked))


@router.post("/enter")
def enter(asked: Asked) -> dict[str, Any]:
    """Like `view`, for a table that a person has just entered."""
    game = Game.from_dict(asked)
    game.check_start()
    return _view(game)


@router.post("/standing")
def standing(asked: Asked) -> dict[str, Any]:
    given = fields(asked, "the request", ["start", "moves"])
    game = Game.from_dict(given["start"])
    for move in listed(given["moves"], "moves", least=0):
        game.push(move)
    return _standing(game)


def _legal_count(start: Game, line: object) -> int:
    game, moves = start.copy(), listed(line, "a line", least=0)
    with contextlib.suppress(InputError):
        for move in moves:
            game.push(move)
    return len(game.moves)


@router.post("/recircle")
def recircle(asked: Asked) -> dict[str, Any]:
    """The first of the circles on which most moves stay legal, and how many of each line do."""
    given = fields(asked, "the request", ["game", "circles", "lines"])
    file, lines = Game.from_dict(given["game"]).to_dict(), listed(given["lines"], "lines")
    starts = [Game.from_dict(file | {"circle": circle}) for circle in listed(given["circles"], "circles")]
    trials = [(start.circle, [_legal_count(start, line) for line in lines]) for start in starts]
    circle, kept = max(trials, key=lambda trial: sum(trial[1]))
    return {"circle": circle, "kept": kept}


@router.post("/reply")
def reply(asked: Asked, stop: Stop) -> dict[str, Any]:
    given = fields(asked, "the request", ["game", "level"])
    game = Game.from_dict(given["game"])
    game.push(engine_move(game, given["level"], stop))
    return _view(game)


@router.post("/deal")
def deal(asked: Asked) -> dict[str, Any]:
    """The game after the Automa's shuffled cards."""
    game = Game.from_dict(asked)
    game.deal()
    return _view(game)
