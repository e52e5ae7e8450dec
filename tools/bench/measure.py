"""What the benchmarks share: timing a process, and finding networks."""

import argparse
import gzip
import os
import resource
import subprocess
import tempfile
import time
import timeit
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

import shapes

Command = Sequence[str | Path]


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float
    mib: float


def run(command: Command, repeats: int = 1) -> Usage:
    """The fastest of several runs of a whole process, whose output is dropped."""
    runs = []
    for _ in range(repeats):
        # A child's peak memory starts at its parent's, so GNU time, which is small, is the parent.
        with tempfile.NamedTemporaryFile("r") as peak:
            start = time.perf_counter()
            child = subprocess.Popen(["time", "-f", "%M", "-o", peak.name, *command], stdout=subprocess.DEVNULL)
            _, status, usage = os.wait4(child.pid, 0)
            seconds = time.perf_counter() - start
            child.returncode = os.waitstatus_to_exitcode(status)
            if child.returncode:
                raise subprocess.CalledProcessError(child.returncode, command)
            runs.append(Usage(seconds, usage.ru_utime + usage.ru_stime, int(peak.read()) / 1024))
    return min(runs)


def cpu_seconds(work: Callable[[], object]) -> float:
    """The least of three runs, in this process and its children."""

    def now() -> float:
        return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    times = []
    for _ in range(3):
        start = now()
        work()
        times.append(now() - start)
    return min(times)


def parser_for(description: str | None, networks: bool = False) -> argparse.ArgumentParser:
    """run.sh passes the program as the first argument."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("program", type=Path)
    if networks:
        parser.add_argument("folder", type=Path, nargs="?", help="BIF files, gzipped or not; default: generated ones")
        parser.add_argument("names", nargs="*", help="only these networks of the folder")
    return parser


def networks_of(options: argparse.Namespace, scratch: Path) -> list[Path]:
    return networks_in(options.folder, "*.bif", options.names) if options.folder else shapes.assorted(scratch)


def wall_seconds(command: Command, repeats: int) -> float:
    """As run(), for a process so short that GNU time would show."""
    return min(
        timeit.repeat(partial(subprocess.check_call, command, stdout=subprocess.DEVNULL), number=1, repeat=repeats)
    )


def output(command: Command) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def name_of(network: Path) -> str:
    return network.name.split(".")[0]


def networks_in(folder: Path, pattern: str, only: Sequence[str] = ()) -> list[Path]:
    """The matching files, gzipped or not; those named in `only`, in that order, if it has any."""
    found = {name_of(file): file for file in sorted([*folder.glob(pattern), *folder.glob(f"{pattern}.gz")])}
    return [found[name] for name in only] if only else list(found.values())


def unzipped(network: Path, folder: Path) -> Path:
    if network.suffix != ".gz":
        return network
    plain = folder / network.stem
    plain.write_bytes(gzip.decompress(network.read_bytes()))
    return plain


def print_row(*cells: object) -> None:
    """One row of a Markdown table."""
    texts = [
        (f"{cell:,.0f}" if cell >= 100 else f"{cell:.3g}") if isinstance(cell, float) else str(cell) for cell in cells
    ]
    print("| " + " | ".join(texts) + " |", flush=True)


def print_header(*titles: str) -> None:
    print_row(*titles)
    print("|---|" + "---:|" * (len(titles) - 1))


def summary(ratios: Iterable[float]) -> str:
    known = list(ratios)
    return f"lowest ratio {min(known):,.1f}, geometric mean {geometric_mean(known):,.1f}"
