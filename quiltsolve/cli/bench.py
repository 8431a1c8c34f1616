"""`quiltsolve bench`."""

from typing import Annotated

import typer

from quiltsolve.cli.common import CHECK_FAILED, AsJson, print_json, progress, stop_on_ctrl_c
from quiltsolve.files.outputs import Outputs
from quiltsolve.files.text import label


def bench(
    names: Annotated[list[str] | None, typer.Argument(metavar="NAME", help="Run just these.")] = None,
    full: Annotated[bool, typer.Option("--full", help="Run them all, three times as often.")] = False,
    out: Annotated[str | None, typer.Option(metavar="FILE", help="Also write the results as JSON.")] = None,
    plot: Annotated[str | None, typer.Option(metavar="FILE", help="Also plot the ratios as SVG.")] = None,
    compare: Annotated[
        str | None, typer.Option(metavar="FILE", help="Flag regressions from these results.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Time the solvers beside their baselines, in about a minute.

    Exits with 1 if --compare finds a regression.
    """
    from quiltsolve.bench import timing
    from quiltsolve.bench.report import bench_plot, bench_text
    from quiltsolve.files.json_files import json_by_lines, read_json

    outputs = Outputs({"--out": out, "--plot": plot}, reads=[compare], as_json=as_json)
    cases = timing.chosen(names or [], full)
    old = None if compare is None else timing.read_results(read_json(compare), label(compare))
    with stop_on_ctrl_c() as stop, progress("Timing", len(cases)) as update:
        run = timing.run(
            cases, full=full, compare=old, report=lambda name: update(cases.index(name), name), stop=stop
        )
    outputs.write({"--out": lambda: json_by_lines(run), "--plot": lambda: bench_plot(run)})
    if as_json:
        print_json(run)
    elif not outputs.quiet:
        print(bench_text(run, old))
    if run["regressions"]:
        raise typer.Exit(CHECK_FAILED)
