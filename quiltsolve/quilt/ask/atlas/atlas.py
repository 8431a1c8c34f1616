"""`atlas`: every achievement in every reading, and what it takes to earn them together."""

import threading
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from quiltsolve.errors import InputError
from quiltsolve.files.outputs import Outputs
from quiltsolve.files.text import FilePath
from quiltsolve.files.values import read_seed
from quiltsolve.proofs.proving import DEFAULT_SECONDS
from quiltsolve.quilt.ask.answers.answer import Answer
from quiltsolve.quilt.ask.atlas.chart import chart_of
from quiltsolve.quilt.ask.atlas.combinations import Collection, Combinations
from quiltsolve.quilt.draw.atlas import Chart, atlas_page, atlas_table
from quiltsolve.quilt.draw.picture import Picture
from quiltsolve.quilt.model.goals.achievements import ACHIEVEMENTS
from quiltsolve.quilt.model.readings import READINGS, Rules
from quiltsolve.quilt.model.tiles import parse_tile_set
from quiltsolve.runtime.limit import read_limit
from quiltsolve.runtime.progress import read_report


@dataclass(frozen=True, repr=False)
class Atlas:
    """What `atlas` found. It prints as a table.

    answers: for each achievement's name and each reading.
    together: for each reading, the most achievements found in one quilt, if that was asked for.
    fewest: for each reading, the fewest quilts found that earn all possible achievements, if asked for.
    """

    tiles: str
    answers: dict[tuple[str, Rules], Answer] = field(default_factory=dict)
    together: dict[Rules, Collection] = field(default_factory=dict)
    fewest: dict[Rules, Collection] = field(default_factory=dict)

    def to_list(self) -> list[dict[str, Any]]:
        """The answers, as the command prints them with `--json`."""
        return [
            {"achievement": name, **asdict(rules), **answer.to_dict()}
            for (name, rules), answer in self.answers.items()
        ]

    def to_dict(self) -> dict[str, Any]:
        """The answers, and the lists that `--together` and `--fewest` print instead."""
        together = [
            {**_heading(rules, record), **answer.to_dict()}
            for rules, record in self.together.items()
            for answer in record.quilts.values()
        ]
        fewest = [
            {
                **_heading(rules, collection),
                "quilts": [
                    {"achievements": list(earns), **answer.to_dict()}
                    for earns, answer in collection.quilts.items()
                ],
            }
            for rules, collection in self.fewest.items()
        ]
        return {"answers": self.to_list(), "together": together, "fewest": fewest}

    def _chart(self, proofs: Mapping[tuple[str, Rules], FilePath] | None = None) -> Chart:
        return chart_of(self.tiles, self.answers, self.together, self.fewest, proofs or {})

    def to_html(self, proofs: Mapping[tuple[str, Rules], FilePath] | None = None) -> str:
        """One page with the table and every picture. It links the `proofs`, which are paths from the page."""
        return atlas_page(self._chart(proofs))

    def write_proof(
        self, folder: FilePath, *, time_limit: float = DEFAULT_SECONDS, stop: threading.Event | None = None
    ) -> dict[tuple[str, Rules], str]:
        """Write each answer's proof to a folder within this one, and `index.html`, the page that links them.

        Returns the names of those folders. An answer that gets no proof within `time_limit` is left out.
        """
        names: dict[tuple[str, Rules], str] = {}
        read_limit(time_limit, stop)

        def fill(draft: Path) -> None:
            for (achievement, rules), answer in self.answers.items():
                flags = {"all": rules.neighbours == "all", "wrap": rules.wrap, "corners": rules.corners}
                name = "-".join([achievement, *(flag for flag, on in flags.items() if on)])
                try:
                    answer.write_proof(draft / name, time_limit=time_limit, stop=stop)
                    names[achievement, rules] = name
                except InputError as error:
                    if error.kind not in ("no-proof", "range"):
                        raise
            (draft / "index.html").write_bytes(self.to_html(names).encode())

        Outputs({}, folders={"the proofs": folder}).write({}, folders={"the proofs": fill})
        return names

    def __str__(self) -> str:
        return atlas_table(self._chart()).plain

    __repr__ = __str__

    def __rich_console__(self, console: Any, options: Any) -> Iterator[Any]:
        yield atlas_table(self._chart())


def atlas(
    tiles: str = "nestortiles",
    *,
    together: bool = False,
    fewest: bool = False,
    time_limit: float = 10,
    seed: int | None = None,
    stop: threading.Event | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Atlas:
    """Settle all 13 achievements in all 8 readings.

    together: also find the most achievements that one quilt earns in each reading.
    fewest: also find the fewest quilts that earn every possible achievement in each reading.
    time_limit: in seconds, for each question. Once `stop` is set, the rest are "unknown".
    progress: is called with the steps done and the steps in all.
    """
    limit, seed = read_limit(time_limit, stop), read_seed(seed)
    found = Atlas(str(parse_tile_set(tiles)))
    askers = {rules: Combinations(tiles, rules, limit, seed) for rules in READINGS}
    steps = (len(ACHIEVEMENTS) + bool(together or fewest)) * len(READINGS)
    report = read_report(progress)
    for name in ACHIEVEMENTS:
        for rules, asker in askers.items():
            try:
                found.answers[name, rules] = asker.answer(name)
            except InputError as error:
                found.answers[name, rules] = _unplayable(name, rules, error)
            report(len(found.answers), steps)
    for done, (rules, asker) in enumerate(askers.items() if together or fewest else (), 1):
        if together and not limit.stopped and (record := asker.most_in_one()):
            found.together[rules] = record
        if fewest and not limit.stopped:
            found.fewest[rules] = asker.fewest_quilts()
        report(len(found.answers) + done, steps)
    return found


def _heading(rules: Rules, collection: Collection) -> dict[str, Any]:
    return {"achievements": list(collection.achievements), "proven": collection.proven, **asdict(rules)}


def _unplayable(name: str, rules: Rules, error: InputError) -> Answer:
    reason = f"It cannot be played: {error}."
    picture = Picture(verdict="Impossible", good=False, subject=name, setting=str(rules), reason=reason)
    return Answer(
        verdict="impossible",
        layout=None,
        order=None,
        reason=reason,
        method="argument",
        seconds=0,
        rules=rules,
        marked=[],
        picture=picture,
    )
