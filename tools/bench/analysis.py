"""Time the analyses on one thread, with a random fifth of the variables observed and a random target.

The first table is in processor milliseconds a question, planning included. Each ratio is to the yardstick before it:
all marginals for `map`, and for `suggest` per state of its target; one pass without zero pruning for `sensitivity`.
The second compares the best explanation with toulbar2's, as whole processes on UAI files of the same model.
"""

import json
import math
import re
import subprocess
import tempfile
from pathlib import Path
from statistics import geometric_mean

import numpy as np
from inference import scattered_cases, write_cases
from measure import name_of, networks_of, output, parser_for, print_header, print_row, run

PEER_SECONDS = 20


def time_analyses(program: Path, network: Path, count: int, folder: Path) -> tuple[float, float, float]:
    """Prints a network's row, and returns its three ratios."""
    cases = write_cases(folder / "cases.csv", *scattered_cases(program, network, count))
    rows = [
        map(float, line.split()) for line in output([program.with_name("bench_analysis"), network, cases]).splitlines()
    ]
    marginals, best, unpruned, sensitivity, suggest, explain = (
        sum(times) * 1e3 / count for times in zip(*rows, strict=True)
    )
    ratios = best / marginals, suggest / marginals, sensitivity / unpruned
    print_row(name_of(network), marginals, ratios[0], ratios[1], unpruned, ratios[2], explain)
    return ratios


def with_sorted_scopes(uai: Path) -> Path:
    """toulbar2 1.1.1 mixes up two tables that list the same variables in different orders."""
    words = iter(uai.read_text().split()[1:])

    def counted() -> list[str]:
        return [next(words) for _ in range(int(next(words)))]

    sizes = counted()
    scopes = [list(map(int, counted())) for _ in range(int(next(words)))]
    tables = [np.reshape(counted(), [int(sizes[v]) for v in scope]).transpose(np.argsort(scope)) for scope in scopes]
    lists = [*map(sorted, scopes), *(table.ravel().tolist() for table in tables)]
    lines = ["MARKOV", len(sizes), *sizes, len(scopes), *(" ".join(map(str, [len(part), *part])) for part in lists)]
    result = uai.with_name("sorted.uai")
    result.write_text("".join(f"{line}\n" for line in lines))
    return result


def compare_best(program: Path, network: Path, folder: Path) -> None:
    uai, evidence = folder / "network.uai", folder / "network.uai.evid"
    subprocess.run([program, "convert", network, uai], check=True, capture_output=True)
    case = scattered_cases(program, uai, 1)[1][0]
    evidence.write_text(f"{len(case)} {' '.join(f'{variable} {state}' for variable, state in case.items())}\n")
    ours: list[str | Path] = [program, "map", uai, "--evidence", evidence, "--threads", "1", "--format", "json"]
    answer = json.loads(output(ours))
    log10 = answer["explanations"][0]["log10_probability"] + answer["log10_evidence"]
    peer: list[str | Path] = [
        "toulbar2",
        with_sorted_scopes(uai),
        evidence,
        f"-timer={PEER_SECONDS}",
        f"-w={folder / 'solution'}",
    ]
    report = subprocess.run(peer, capture_output=True, text=True, check=False).stdout
    own_ms = run(ours, 3).cpu_seconds * 1e3
    if not re.search(r"^Optimum", report, re.MULTILINE):
        return print_row(name_of(network), own_ms, f"over {PEER_SECONDS} s", f"{log10:.9f}", "")
    # toulbar2 prints three decimals, so its assignment is weighed in full.
    states = (folder / "solution").read_text().split()
    evidence.with_name("all.evid").write_text(f"{len(states)} {' '.join(f'{v} {s}' for v, s in enumerate(states))}\n")
    theirs = json.loads(output([program, "query", uai, "0", "--evidence", folder / "all.evid", "--format", "json"]))
    printed = -float(re.findall(r"^Optimum.*energy: (\S+)", report, re.MULTILINE)[0]) / math.log(10)
    if abs(printed - theirs["log10_evidence"]) > 1e-3:
        raise SystemExit(f"{network}: toulbar2 weighs its assignment {printed}, not {theirs['log10_evidence']}")
    print_row(
        name_of(network), own_ms, run(peer, 2).cpu_seconds * 1e3, f"{log10:.9f}", f"{theirs['log10_evidence']:.9f}"
    )


def main() -> None:
    parser = parser_for(__doc__, networks=True)
    parser.add_argument("--cases", type=int, default=5, help="for each network")
    parser.add_argument("--no-peer", action="store_true", help="leave toulbar2 out")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        files = networks_of(options, folder)
        print_header("Network", "All marginals", "map", "suggest", "Unpruned pass", "sensitivity", "explain, ms")
        ratios = [time_analyses(options.program, file, options.cases, folder) for file in files]
        print()
        for name, column in zip(["map", "suggest", "sensitivity"], zip(*ratios, strict=True), strict=True):
            print(f"{name}: highest ratio {max(column):.2f}, geometric mean {geometric_mean(column):.2f}.")
        if options.no_peer:
            return
        print()
        print_header("Network", "map, ms", "toulbar2", "log10 probability", "toulbar2")
        for file in files:
            compare_best(options.program, file, folder)


if __name__ == "__main__":
    main()
