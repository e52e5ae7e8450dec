"""Time all posteriors beside pyAgrum, one thread each, with a random fifth of the variables observed in each case.

query   one case: the whole process on both sides, from the file on
batch   per case: the whole of `credence batch`, CSV in and out, against pyAgrum's inference alone

pyAgrum gets the faster of its two exact engines. The answers to the first case are compared.
"""

import csv
import io
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import chart
from measure import (
    name_of,
    networks_of,
    output,
    parser_for,
    print_header,
    print_row,
    run,
    summary,
    unzipped,
    wall_seconds,
)

ENGINES = ["LazyPropagation", "ShaferShenoyInference"]
PEER_SECONDS = 60
Case = dict[str, str]


def scattered_cases(program: Path, network: Path, count: int) -> tuple[list[str], list[Case]]:
    """The variables, and cases drawn from the network that each keep their own random fifth of them."""
    names, *rows = csv.reader(io.StringIO(output([program, "sample", network, "--rows", str(count)])))
    rng, kept = random.Random(count), max(1, round(len(names) / 5))
    return names, [{names[i]: row[i] for i in rng.sample(range(len(names)), kept)} for row in rows]


def write_cases(file: Path, names: list[str], cases: list[Case]) -> Path:
    with file.open("w", newline="") as stream:
        writer = csv.DictWriter(stream, names)
        writer.writeheader()
        writer.writerows(cases)
    return file


def run_peer(network: Path, cases: list[Case], folder: Path) -> tuple[float, float, dict[str, list[float]]] | None:
    """Seconds for the whole process and per case, and the first answer; None if neither engine answers."""
    (folder / "cases.json").write_text(json.dumps(cases))
    results = []
    for engine in ENGINES:
        command: list[str | Path] = [
            sys.executable,
            Path(__file__).with_name("peer.py"),
            network,
            engine,
            folder / "cases.json",
        ]
        start = time.perf_counter()
        try:
            done = subprocess.run(command, capture_output=True, timeout=PEER_SECONDS, check=True)
        except subprocess.SubprocessError:
            continue
        results.append((time.perf_counter() - start, json.loads(done.stdout)))
    if not results:
        return None
    return min(whole for whole, _ in results), min(r["seconds"] for _, r in results), results[0][1]["first"]


def time_batch(program: Path, network: Path, folder: Path) -> tuple[float, list[Case]]:
    count = 20
    while True:
        names, cases = scattered_cases(program, network, count)
        seconds = run(
            [program, "batch", network, write_cases(folder / "cases.csv", names, cases), "--threads", "1"]
        ).seconds
        if seconds > 1 or count >= 100_000:
            return seconds / count, cases
        count = min(100_000, count * 5)


def compare(program: Path, source: Path, folder: Path) -> tuple[float, float] | None:
    """Prints a network's row, and returns its ratios for a batch and a query."""
    bif, network = unzipped(source, folder), folder / "network.yaml"
    output([program, "convert", bif, network])
    per_case, cases = time_batch(program, network, folder)
    query: list[str | Path] = [
        program,
        "query",
        network,
        "--threads",
        "1",
        *(f"--given={v}={s}" for v, s in cases[0].items()),
    ]
    whole = wall_seconds(query, 3)
    many = run_peer(bif, cases[:1000], folder)
    one = min(filter(None, (run_peer(bif, cases[:1], folder) for _ in range(3))), default=None, key=lambda r: r[0])
    if not one or not many:
        print_row(name_of(source), whole * 1e3, "no answer", "", per_case * 1e6, "no answer", "", "")
        return None
    ours = json.loads(output([*query, "--format", "json"]))["marginals"]
    gap = max(abs(a - b) for v, theirs in many[2].items() for a, b in zip(ours[v].values(), theirs, strict=True))
    ratios = many[1] / per_case, one[0] / whole
    print_row(
        name_of(source), whole * 1e3, one[0] * 1e3, ratios[1], per_case * 1e6, many[1] * 1e6, ratios[0], f"{gap:.0e}"
    )
    return ratios


def main() -> None:
    parser = parser_for(__doc__, networks=True)
    parser.add_argument("--chart", type=Path, help="draw the ratios to this SVG file")
    options = parser.parse_args()
    print_header("Network", "Query, ms", "pyAgrum", "Ratio", "Batch, µs a case", "pyAgrum", "Ratio", "Largest gap")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        files = networks_of(options, folder)
        ratios = {name_of(file): pair for file in files if (pair := compare(options.program, file, folder))}
    print(f"\nQuery: {summary(pair[1] for pair in ratios.values())}.")
    print(f"Batch: {summary(pair[0] for pair in ratios.values())}.")
    if options.chart:
        options.chart.write_text(chart.speed_chart(ratios))


if __name__ == "__main__":
    main()
