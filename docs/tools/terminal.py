"""Runs commands as a reader would type them in a checkout, but in a folder of their own."""

import shlex
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from markdown import ROOT, PageError

# Stands in for ./run. It builds nothing, and keeps to the simulator, whose runs repeat exactly.
RUN = """#!/bin/sh
case "${1-}" in
    "") set -- tour --backend cpu ;;
    [0-9]*) set -- "$@" --backend cpu ;;
esac
CLINIC_COMMAND=./run exec %s "$@"
"""


@dataclass(frozen=True)
class Terminal:
    folder: Path

    def run(self, command: str, statuses: tuple[int, ...] = (0,)) -> str:
        """All that a command prints. Any other exit status is an error."""
        done = subprocess.run(["sh", "-c", command], cwd=self.folder, stdin=subprocess.DEVNULL,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8",
                              check=False)
        if done.returncode not in statuses:
            raise PageError(f"`{command}` exited with {done.returncode}:\n{done.stdout}")
        return done.stdout


@contextmanager
def open_terminal(clinic: Path) -> Iterator[Terminal]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for part in ("lessons", "docs"):
            (folder / part).symlink_to(ROOT / part)
        (folder / "run").write_text(RUN % shlex.quote(str(clinic.resolve())), encoding="utf-8")
        (folder / "run").chmod(0o755)
        yield Terminal(folder)
