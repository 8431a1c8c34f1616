"""The 8 readings of the rules, and what each lets a player stitch."""

from dataclasses import dataclass

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.values import choose


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A reading of the three points that the published rules leave open.

    neighbours: a new tile must be stitchable to "one" of the tiles that it touches, or to "all".
    wrap: the highest and the lowest pip count are one apart.
    corners: tiles touch at corners as well as along edges.
    """

    neighbours: str = "one"
    wrap: bool = False
    corners: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "neighbours", choose(self.neighbours, ["one", "all"], "neighbours rule"))
        for switch in ("wrap", "corners"):
            if getattr(self, switch) not in (True, False):
                raise InputError(f"{switch} must be True or False, not {quoted(getattr(self, switch))}")
            object.__setattr__(self, switch, bool(getattr(self, switch)))

    def __str__(self) -> str:
        changes = {
            "every touching pair is a stitch": self.neighbours == "all",
            "pips wrap round": self.wrap,
            "corners touch": self.corners,
        }
        return ", ".join(words for words, on in changes.items() if on) or "rules as written"


AS_WRITTEN = Rules()
READINGS = tuple(
    Rules(neighbours=neighbours, wrap=wrap, corners=corners)
    for neighbours in ("one", "all")
    for corners in (False, True)
    for wrap in (False, True)
)


def changes(old: Rules, new: Rules) -> list[str]:
    """What to type differently to get from one reading to another."""
    found = [f"with --neighbours {new.neighbours}"] * (old.neighbours != new.neighbours)
    for switch in ("wrap", "corners"):
        if getattr(old, switch) != getattr(new, switch):
            found.append(f"{'with' if getattr(new, switch) else 'without'} --{switch}")
    return found


def switches(rules: Rules) -> str:
    """The reading as it is typed on the command line."""
    flags = {"--neighbours all": rules.neighbours == "all", "--wrap": rules.wrap, "--corners": rules.corners}
    return " ".join(flag for flag, on in flags.items() if on)


def checked_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise InputError(f"rules must be a Rules, such as Rules(corners=True), not {quoted(rules)}")
    return rules


def stitchable_pips(pips: range, rules: Rules) -> dict[int, list[int]]:
    """For each pip count, those that are one apart from it. None is one apart from itself."""
    gaps = {1, len(pips) - 1} - {0} if rules.wrap else {1}
    return {pip: [other for other in pips if abs(pip - other) in gaps] for pip in pips}


def touching_steps(rules: Rules) -> list[tuple[int, int]]:
    """The (row, column) steps from a cell to those that touch it and come later in reading order."""
    return [(0, 1), (1, -1), (1, 0), (1, 1)] if rules.corners else [(0, 1), (1, 0)]
