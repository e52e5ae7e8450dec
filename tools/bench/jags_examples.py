"""Compares the posterior means of the parametric examples with JAGS, which samples the same models without bins.

Fails if a mean is more than four Monte Carlo standard errors away.
"""

import json
import math
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from measure import parser_for, print_header, print_row

ROOT = Path(__file__).resolve().parents[2]
DRAWS = 200_000
BATCHES = 100


class Example(NamedTuple):
    network: str
    given: dict[str, str]
    targets: list[str]
    model: str
    data: str


class Mean(NamedTuple):
    value: float
    error: float = 0


SAMPLE = ["1.2", "0.4", "2.1", "1.7", "-0.3"]
ANSWERS = {"Ann": [1, 1, 1], "Bob": [1, 0, 0]}
EXAMPLES = [
    Example("beta_binomial", {"heads": "7"}, ["theta"], "theta ~ dbeta(4, 4); heads ~ dbin(theta, 10)", "heads <- 7"),
    Example(
        "normal_sample",
        {f"y{i}": y for i, y in enumerate(SAMPLE, 1)},
        ["mu", "tau"],
        "mu ~ dnorm(0, 1 / 4); tau ~ dgamma(3, 3); for (i in 1:5) { y[i] ~ dnorm(mu, tau) }",
        f"y <- c({', '.join(SAMPLE)})",
    ),
    Example(
        "item_response",
        {f"{who}_Q{i}": ["incorrect", "correct"][x] for who, row in ANSWERS.items() for i, x in enumerate(row, 1)},
        ["Ann", "Bob", "Q1", "Q2", "Q3"],
        """Ann ~ dnorm(0, 1); Bob ~ dnorm(0, 1); Q1 ~ dnorm(-1, 1); Q2 ~ dnorm(0, 1); Q3 ~ dnorm(1, 1)
        Q <- c(Q1, Q2, Q3)
        for (i in 1:3) { Ann_Q[i] ~ dbern(ilogit(Ann - Q[i])); Bob_Q[i] ~ dbern(ilogit(Bob - Q[i])) }""",
        "\n".join(f"{who}_Q <- c({', '.join(map(str, row))})" for who, row in ANSWERS.items()),
    ),
]


def batch_mean(draws: list[float]) -> Mean:
    """Means of long batches are nearly independent, although successive draws are not."""
    size = len(draws) // BATCHES
    means = [statistics.fmean(draws[i * size : (i + 1) * size]) for i in range(BATCHES)]
    return Mean(statistics.fmean(means), statistics.stdev(means) / math.sqrt(BATCHES))


def by_jags(example: Example) -> dict[str, Mean]:
    script = ['model in "model"', 'data in "data"', "compile", 'parameters in "seed"', "initialize", "update 2000"]
    script += [f"monitor {name}" for name in example.targets] + [f"update {DRAWS}", "coda *", "exit"]
    files = {
        "model": f"model {{ {example.model} }}",
        "data": example.data,
        "seed": '".RNG.name" <- "base::Mersenne-Twister"\n".RNG.seed" <- 1',
        "script": "\n".join(script),
    }
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, text in files.items():
            (folder / file).write_text(text + "\n")
        subprocess.run(["jags", "script"], cwd=folder, check=True, stdout=subprocess.DEVNULL)
        draws = [float(word) for word in (folder / "CODAchain1.txt").read_text().split()[1::2]]
        index = [line.split() for line in (folder / "CODAindex.txt").read_text().splitlines()]
    return {target: batch_mean(draws[int(first) - 1 : int(last)]) for target, first, last in index}


def query(program: str, example: Example, *options: str) -> dict[str, dict[str, dict[str, float]]]:
    given = [word for name, state in example.given.items() for word in ("--given", f"{name}={state}")]
    network = str(ROOT / "networks" / f"{example.network}.yaml")
    line = [program, "query", network, *example.targets, *given, *options, "--format", "json"]
    found: dict[str, dict[str, dict[str, float]]] = json.loads(subprocess.check_output(line))
    return found


def exactly(program: str, example: Example) -> dict[str, Mean]:
    return {name: Mean(summary["mean"]) for name, summary in query(program, example)["summaries"].items()}


def by_gibbs(program: str, example: Example) -> dict[str, Mean]:
    answer = query(program, example, "--method", "gibbs", "--chains", "8", "--draws", str(DRAWS // 8))
    errors = answer["precision_of_means"]
    return {name: Mean(summary["mean"], errors[name]["error"]) for name, summary in answer["summaries"].items()}


METHODS: dict[str, Callable[[str, Example], dict[str, Mean]]] = {"exact": exactly, "gibbs": by_gibbs}


def main() -> int:
    program = str(parser_for(__doc__).parse_args().program)
    print_header("Example", "Variable", "Method", "Mean", "JAGS", "Standard error", "Errors apart")
    worst = 0.0
    for example in EXAMPLES:
        theirs = by_jags(example)
        for method, answer in METHODS.items():
            for name, ours in answer(program, example).items():
                error = math.hypot(ours.error, theirs[name].error)
                off = abs(ours.value - theirs[name].value) / error
                worst = max(worst, off)
                numbers = (f"{number:.4f}" for number in (ours.value, theirs[name].value, error))
                print_row(example.network, name, method, *numbers, f"{off:.1f}")
    return 1 if worst > 4 else 0


if __name__ == "__main__":
    sys.exit(main())
