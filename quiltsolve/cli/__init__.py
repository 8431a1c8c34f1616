"""The `quiltsolve` command. Each command parses, calls one library function and shows the result.

Commands import the library inside their bodies, so that `--help` loads neither numba nor OR-Tools.
"""

import gc
import os
import sys
from typing import Annotated

import typer

from quiltsolve import __version__
from quiltsolve.cli import bench, compile, patchwork, quilt
from quiltsolve.cli.common import BAD_INPUT, INTERRUPTED, new_group
from quiltsolve.errors import InputError
from quiltsolve.native import compiling

app = new_group("Solve Psychedelic Quilt and Patchwork.", completion=True)
app.add_typer(quilt.app, name="quilt")
app.add_typer(patchwork.app, name="patchwork")
app.command()(bench.bench)
app.command()(compile.compile)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"quiltsolve {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


@app.command()
def serve(
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets a phone connect.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="N", help="0 takes any free port.")] = 8765,
    browser: Annotated[bool, typer.Option("--browser/--no-browser", help="Open the page.")] = True,
) -> None:
    """Serve the page for the game table."""
    from quiltsolve.web.server import serve

    serve(host, port, browser)


def _complain(message: str) -> int:
    line = "".join(letter if letter.isprintable() else " " for letter in message)
    print(f"error: {line}", file=sys.stderr)
    return BAD_INPUT


def run(arguments: list[str]) -> int:
    """Run one command line and return its exit code."""
    try:
        code = app(arguments, prog_name="quiltsolve", standalone_mode=False)
        sys.stdout.flush()
    except InputError as error:
        return _complain(str(error))
    except MemoryError:
        return _complain("there is not enough memory for this")
    except typer.Abort:
        return INTERRUPTED
    except typer.TyperException as error:
        message = error.format_message() if hasattr(error, "format_message") else str(error)
        if message.startswith("Usage:"):  # a group without a command shows its help
            print(message)
            return 0
        return _complain(message)
    except SystemExit as leaving:  # typer and rich turn a closed pipe into exit code 1
        if isinstance(leaving.__context__, BrokenPipeError):
            return 0
        raise
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit fails again
        return 0 if isinstance(error, BrokenPipeError) else _complain(str(error))
    return code if isinstance(code, int) else 0


def main() -> None:
    compiling.on_start(compile.announce)
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="replace")
    code = run(sys.argv[1:])
    gc.freeze()  # a last collection of numba's objects would delay the exit
    sys.exit(code)
