"""Figures, their targets, and the table that shows them."""

import re
import statistics
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    spread: tuple[float, float] | None = None
    at_least: float | None = None
    at_most: float | None = None

    @classmethod
    def median(cls, name, values, unit, **target):
        return cls(name, statistics.median(values), unit, (min(values), max(values)), **target)

    @property
    def met(self):
        """None where it has no target."""
        if self.at_least is not None:
            return self.value >= self.at_least
        return None if self.at_most is None else self.value <= self.at_most


def _rounded(value):
    value = float(f"{value:.3g}")
    return f"{value:,.0f}" if value >= 100 else f"{value:.2f}" if value < 1 else f"{value:g}"


def _row(figure):
    measured = f"{_rounded(figure.value)} {figure.unit}".strip()
    spread = " to ".join(map(_rounded, figure.spread or ()))
    bounds = {"at least": figure.at_least, "at most": figure.at_most}
    target = "".join(f"{words} {n:,}" for words, n in bounds.items() if n is not None)
    verdict = {True: ": met", False: ": **missed**", None: ""}[figure.met]
    return f"| {figure.name} | {measured} | {spread} | {target}{verdict} |"


def table(figures):
    heading = ["| Measure | Figure | Range | Target |", "| --- | --- | --- | --- |"]
    return "\n".join([*heading, *map(_row, figures)])


def peak_megabytes(process_id):
    status = Path(f"/proc/{process_id}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+) kB", status)[1]) * 1024 / 1e6
