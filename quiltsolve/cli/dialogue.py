"""The prompt of both `play` commands: undo, hints, saving, and the end of input."""

import contextlib
import json
import os
import shlex
import sys
from abc import ABC, abstractmethod
from datetime import date
from pathlib import Path
from typing import Annotated, Any

import typer

from quiltsolve.cli.common import print_json
from quiltsolve.errors import InputError

SavedGame = Annotated[
    str | None,
    typer.Option("--game", metavar="FILE", help="Save here after every move, and resume from here."),
]


def resumes(path: str | None, new_game_options: bool) -> bool:
    """Whether `path` holds a game to go on with."""
    if path == "-":
        raise InputError("play reads its moves from standard input, so the game needs a file")
    if path and os.path.exists(path) and new_game_options:
        raise InputError(f"{path} holds a game already; resume it with no other choices, or name a new file")
    return bool(path and os.path.exists(path))


class Dialogue(ABC):
    """With `as_json` the talk goes to stderr, and the final game to stdout."""

    command: str
    how_to_move: str
    words = "hint, go (make the hinted move), undo, show, save [FILE], help, quit"

    def __init__(self, game: Any, path: str | None, as_json: bool) -> None:
        from rich.console import Console

        self.game, self._path, self._as_json = game, path, as_json
        self._console = Console(stderr=as_json, markup=False, highlight=False, emoji=False, soft_wrap=True)
        self._saved = game.to_dict()
        self._hinted: str | None = None
        self._holding = contextlib.ExitStack()

    @abstractmethod
    def picture(self) -> Any: ...

    @abstractmethod
    def move(self, text: str) -> None: ...

    @abstractmethod
    def undo(self) -> None: ...

    @abstractmethod
    def hint(self) -> tuple[str, Any]:
        """A move, and what to show for it."""

    def is_over(self) -> bool:
        return self.game.is_over()

    def reply(self) -> None:  # noqa: B027
        """Let an opponent move."""

    def say(self, *parts: Any) -> None:
        for part in parts:
            self._console.print(part)

    def ask(self, prompt: str) -> str:
        if self._as_json:
            print(prompt, end="", file=sys.stderr, flush=True)
        return input("" if self._as_json else prompt).strip()

    def run(self) -> None:
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401  (gives `input` line editing)
        with self._holding:
            if self._path:
                self._take(self._path)
            self.say(f"{self.how_to_move} Other words: {self.words}.", "")
            try:
                self._changed()
                while self._obey(self.ask("> ")):
                    pass
            except (EOFError, KeyboardInterrupt, UnicodeDecodeError):
                self.say("")
            finally:
                self._keep()
        if self._as_json:
            print_json(self.game.to_dict())

    def _obey(self, line: str) -> bool:
        """Carry out a line, and say whether to go on."""
        word, _, rest = line.partition(" ")
        try:
            match word.lower():
                case "quit" | "q" | "exit":
                    return False
                case "help" | "?" | "":
                    self.say(f"{self.how_to_move} Other words: {self.words}.")
                case "show":
                    self.say(self.picture())
                case "hint":
                    self._hinted, shown = self.hint()
                    self.say(shown)
                case "save":
                    self._save(rest.strip() or self._path)
                    self.say(f"Saved in {self._path}.")
                case "undo":
                    self.undo()
                    self._changed()
                case _:
                    self.move((self._hinted or self.hint()[0]) if line.lower() == "go" else line)
                    self._changed()
        except InputError as error:
            self.say(f"No: {error}.")
        return True

    def _changed(self) -> None:
        self._hinted = None
        self.reply()
        self.say(self.picture())
        if self.is_over():
            self.say("The game is over. Type undo, save or quit.")
        if self._path:
            self._save(self._path)

    def _save(self, path: str | None) -> None:
        if not path or path == "-":
            raise InputError("name a file, as in: save game.json")
        if path == self._path:
            self.game.save(path)
            self._saved = self.game.to_dict()
        elif os.path.lexists(path):
            raise InputError(f"{path} exists already; choose another name")
        else:
            self._take(path)

    def _take(self, path: str) -> None:
        """Save here from now on, and keep other programs from saving over our moves."""
        from quiltsolve.files.game_file import held

        self._holding.enter_context(held(path))
        self.game.save(path)
        self.game = type(self.game).load(path)  # a loaded game notices when its file is edited
        self._path, self._saved = path, self.game.to_dict()

    def _keep(self) -> None:
        """Moves that were not saved go to the user's data folder, so that a slip loses nothing."""
        import platformdirs

        if self.game.to_dict() != self._saved:
            folder = Path(platformdirs.user_data_dir("quiltsolve"))
            with contextlib.suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
            self._path = str(folder / f"{self.command}-{date.today()}-{os.urandom(3).hex()}.json")
            try:
                self.game.save(self._path)
            except InputError:
                self.say("To resume, copy this into a file:", json.dumps(self.game.to_dict()))
                raise
        if self._path:
            self.say(f"To resume: quiltsolve {self.command} play --game {shlex.quote(self._path)}")
