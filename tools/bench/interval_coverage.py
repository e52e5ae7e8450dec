"""Checks that 95% credible intervals hold the truth 95% of the time.

    tools/bench/run.sh interval_coverage [--trials 1000]

Each trial draws true tables from the prior, samples cases from them, learns from the cases and asks for intervals.
The true answers come from enumeration here. Fails if the coverage of a kind of question is outside 93 to 97%.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
from measure import parser_for, print_header, print_row
from numpy.typing import NDArray

Tables = dict[str, NDArray[np.float64]]

# Each family as letters, the variable last; and each variable's number of states.
FAMILIES = ["A", "AB", "AC", "BCD", "DE"]
SIZES = {"A": 2, "B": 3, "C": 2, "D": 2, "E": 3}


class Question(NamedTuple):
    kind: str
    targets: str
    given: str


QUESTIONS = [
    Question("no evidence", "ABCDE", ""),
    Question("effects of a cause", "BCDE", "A"),
    Question("causes of an effect", "ABCD", "E"),
    Question("two findings", "ADE", "BC"),
]


def network(tables: Tables | None) -> str:
    """Without tables, every count is 1."""
    variables = {}
    for family in FAMILIES:
        *parents, name = list(family)
        variables[name] = {"states": list(range(SIZES[name])), "parents": parents}
        if tables:
            rows = tables[name].reshape(-1, SIZES[name]).tolist()
            variables[name]["table"] = rows if parents else rows[0]
    return json.dumps({"variables": variables})


def truth(tables: Tables, target: str, given: str) -> NDArray[np.float64]:
    """P(target | each variable given is in its first state)."""
    joint = np.einsum(f"{','.join(FAMILIES)}->{given}{target}", *tables.values())[(0,) * len(given)]
    return np.asarray(joint / joint.sum())


def trial(program: str, folder: Path, seed: int, rows: int, missing: float) -> list[float]:
    """The share of intervals that held the truth, per question."""

    def run(*words: object) -> bytes:
        return subprocess.check_output([program, *map(str, words), "--seed", str(seed), "--threads", "1"], cwd=folder)

    random = np.random.default_rng(seed)
    tables = {f[-1]: random.dirichlet(np.ones(SIZES[f[-1]]), [SIZES[parent] for parent in f[:-1]]) for f in FAMILIES}
    (folder / "truth.yaml").write_text(network(tables))
    run("sample", "truth.yaml", "-n", rows, "--missing", missing, "-o", "cases.csv")
    run("learn", "prior.yaml", "cases.csv", "-o", "learned.yaml")
    shares = []
    for _, targets, given in QUESTIONS:
        evidence = [f"--given={name}=0" for name in given]
        answer = run("query", "learned.yaml", *targets, *evidence, "--interval=0.95", "--draws=1000", "--format=json")
        held = [
            low <= value <= high
            for target, ends in json.loads(answer)["intervals"].items()
            for (low, high), value in zip(ends.values(), truth(tables, target, given), strict=True)
        ]
        shares.append(sum(held) / len(held))
    return shares


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("--trials", type=int, default=1000)
    parser.add_argument("--rows", type=int, default=200)
    options = parser.parse_args()
    program, good = str(options.program.resolve()), True
    print_header("Question", "Empty cells", "Covered", "Standard error")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "prior.yaml").write_text(network(None))
        for missing in (0, 1 / 3):
            shares = np.array([trial(program, folder, seed, options.rows, missing) for seed in range(options.trials)])
            for question, column in zip(QUESTIONS, shares.T, strict=True):
                error = column.std() / np.sqrt(options.trials)
                print_row(question.kind, f"{missing:.0%}", f"{column.mean():.1%}", f"{error:.1%}")
                good = good and 0.93 <= column.mean() <= 0.97
    return 0 if good else 1


if __name__ == "__main__":
    sys.exit(main())
