"""Time the Python package on one thread, with a random fifth of the variables observed.

frames    Network.score() on a DataFrame of each kind, against the whole of `credence batch` on the same cases
prepared  one prepared query for all posteriors, from a dictionary, against the faster of pyAgrum's two exact engines

Times are processor microseconds a case.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import shapes
from inference import run_peer, scattered_cases
from measure import name_of, networks_in, print_header, print_row, run, unzipped

import credence

KINDS = ["category", "string[pyarrow]", "object"]


def seconds_of(work: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def time_frames(program: Path, file: Path, folder: Path) -> None:
    network = credence.load(file)
    pilot = network.sample(64, missing=0.8)
    rows = min(200_000, 64 + int(64 / seconds_of(lambda: network.score(pilot, threads=1))) * 2)
    cases = network.sample(rows, missing=0.8)
    cases.to_csv(folder / "cases.csv", index=False)
    for targets in ([], network.topological_order()[:1]):
        batch = run([program, "batch", file, folder / "cases.csv", *targets, "--threads", "1"], 3).cpu_seconds
        frames = [seconds_of(partial(network.score, cases.astype(kind), targets, threads=1)) for kind in KINDS]
        print_row(name_of(file), "one" if targets else "all", *(seconds * 1e6 / rows for seconds in [batch, *frames]))


def time_prepared(program: Path, file: Path, folder: Path) -> None:
    network = credence.load(file)
    inputs = list(scattered_cases(program, file, 1)[1][0])
    records = network.sample(200, columns=inputs).to_dict("records")
    cases = [{str(name): state for name, state in record.items()} for record in records]
    query = network.prepare(inputs)
    ours = seconds_of(lambda: [query(case) for case in cases]) / len(cases)
    unprepared = seconds_of(lambda: [network.query(given=case, threads=1) for case in cases]) / len(cases)
    peer = run_peer(unzipped(file, folder), cases, folder)
    print_row(
        name_of(file), ours * 1e6, unprepared * 1e6, *([peer[1] * 1e6, peer[1] / ours] if peer else ["no answer", ""])
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("program", type=Path)
    parser.add_argument("folder", type=Path, nargs="?", help="BIF files, gzipped or not; default: generated networks")
    parser.add_argument("names", nargs="*", help="only these networks of the folder")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        files = networks_in(options.folder, "*.bif", options.names) if options.folder else shapes.assorted(folder)
        print_header("Network", "Targets", "credence batch", *KINDS)
        for file in files:
            time_frames(options.program, file, folder)
        print()
        print_header("Network", "Prepared", "query()", "pyAgrum", "Ratio")
        for file in files:
            time_prepared(options.program, file, folder)


if __name__ == "__main__":
    main()
