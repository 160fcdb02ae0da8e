"""The report that `clinic bench --report FILE` writes."""

import json
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path

# What the sections of each ladder start with, and its type.
LADDERS = {"": "FP32", "half_": "FP16"}


@dataclass(frozen=True)
class Run:
    """One source on one shape, beside cuBLAS."""

    section: str
    lesson: str
    file: str
    type: str
    m: int
    n: int
    k: int
    seconds: float
    spread: float
    cublas_seconds: float

    @property
    def name(self) -> str:
        return self.lesson if self.file in ("kernel.cu", "fixed.cu") else self.file

    @property
    def shape(self) -> str:
        return f"{self.m}³" if self.m == self.n == self.k else f"{self.m}×{self.n}×{self.k}"

    @property
    def flops(self) -> int:
        return 2 * self.m * self.n * self.k

    @property
    def bytes(self) -> int:
        """The least that any kernel must move: each matrix once."""
        elements = self.m * self.k + self.k * self.n + self.m * self.n
        return elements * {"double": 8, "float": 4, "half": 2}[self.type]

    @property
    def tflops(self) -> float:
        return self.flops / self.seconds / 1e12

    @property
    def ratio(self) -> float:
        return self.cublas_seconds / self.seconds


@dataclass(frozen=True)
class Report:
    """A run of the benchmark in which every result was right."""

    device: str
    software: str
    command: str
    method: str
    peak_tflops: float
    peak_bytes_per_second: float
    runs: list[Run]

    def section(self, name: str) -> list[Run]:
        runs = [run for run in self.runs if run.section == name]
        if not runs:
            raise ValueError(f"the report has no '{name}' runs: make it with the default sizes")
        return runs


def load(path: Path) -> Report:
    data = json.loads(path.read_text(encoding="utf-8"))
    if data["findings"]:
        raise ValueError(f"{path} records a failure: {data['findings'][0]['message']}")
    lanes = 64 if data["architecture"] <= 80 else 128  # FP32 units in a multiprocessor
    return Report(
        device=data["device"],
        software=f"CUDA {data['cuda']} and cuBLAS {data['cublas']}",
        command=data["command"],
        method=data["method"],
        peak_tflops=2 * lanes * data["multiprocessors"] * data["clock_hertz"] / 1e12,
        peak_bytes_per_second=data["memory_bytes_per_second"],
        runs=[Run(**{field.name: run[field.name] for field in fields(Run)})
              for run in data["baselines"] + data["runs"]],
    )


def mean_ratio(runs: Sequence[Run]) -> float:
    return statistics.geometric_mean(run.ratio for run in runs)


def steps(report: Report, prefix: str = "") -> dict[str, list[Run]]:
    """For each of the last steps of a ladder, its runs on the main shapes."""
    found: dict[str, list[Run]] = {}
    for run in report.section(f"{prefix}steps") + report.section(f"{prefix}shapes"):
        found.setdefault(run.lesson, []).append(run)
    return found
