"""Time the Python package on one thread, with a random fifth of the variables observed.

frames    Network.score() on a DataFrame of each kind, against the whole of `credence batch` on the same cases
prepared  one prepared query for all posteriors, from a dictionary, against the faster of pyAgrum's two exact engines

Times are processor microseconds a case.
"""

import tempfile
from functools import partial
from pathlib import Path
from typing import Final

from inference import run_peer, scattered_cases
from measure import cpu_seconds, name_of, networks_of, parser_for, print_header, print_row, run, unzipped

import credence

KINDS: Final = ("category", "string[pyarrow]", "object")


def time_frames(program: Path, file: Path, folder: Path) -> None:
    network = credence.load(file)
    pilot = network.sample(64, missing=0.8)
    rows = min(200_000, 64 + int(64 / cpu_seconds(lambda: network.score(pilot, threads=1))) * 2)
    cases = network.sample(rows, missing=0.8)
    cases.to_csv(folder / "cases.csv", index=False)
    for targets in ([], network.topological_order()[:1]):
        batch = run([program, "batch", file, folder / "cases.csv", *targets, "--threads", "1"], 3).cpu_seconds
        frames = [cpu_seconds(partial(network.score, cases.astype(kind), targets, threads=1)) for kind in KINDS]
        print_row(name_of(file), "one" if targets else "all", *(seconds * 1e6 / rows for seconds in [batch, *frames]))


def time_prepared(program: Path, file: Path, folder: Path) -> None:
    network = credence.load(file)
    inputs = list(scattered_cases(program, file, 1)[1][0])
    records = network.sample(200, columns=inputs).to_dict("records")
    cases = [{str(name): state for name, state in record.items()} for record in records]
    query = network.prepare(inputs)
    ours = cpu_seconds(lambda: [query(case) for case in cases]) / len(cases)
    unprepared = cpu_seconds(lambda: [network.query(given=case, threads=1) for case in cases]) / len(cases)
    peer = run_peer(unzipped(file, folder), cases, folder)
    print_row(
        name_of(file), ours * 1e6, unprepared * 1e6, *([peer[1] * 1e6, peer[1] / ours] if peer else ["no answer", ""])
    )


def main() -> None:
    parser = parser_for(__doc__, networks=True)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        files = networks_of(options, folder)
        print_header("Network", "Targets", "credence batch", *KINDS)
        for file in files:
            time_frames(options.program, file, folder)
        print()
        print_header("Network", "Prepared", "query()", "pyAgrum", "Ratio")
        for file in files:
            time_prepared(options.program, file, folder)


if __name__ == "__main__":
    main()
