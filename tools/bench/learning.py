"""Times learning and sampling beside pyAgrum, and Gibbs sampling beside JAGS, in CPU time on one thread.

    tools/bench/run.sh learning alarm.bif

Credence's times are those of whole commands: starting, reading and writing included.
"""

import csv
import json
import os
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyagrum as gum
from measure import cpu_seconds, parser_for, print_header, print_row
from numpy.typing import NDArray

ROWS = 1_000_000
EMPTY_SHARE = 0.2
SWEEPS = 40_000


class Result(NamedTuple):
    task: str
    peer: str
    ours: float
    theirs: float


class Bench:
    def __init__(self, program: Path, network: Path) -> None:
        self.program = program
        subprocess.run([program, "convert", network, "net.bif"], check=True)
        self.net = gum.loadBN("net.bif")

    def run(self, command: str, *words: object) -> str:
        return subprocess.check_output([self.program, command, "net.bif", *map(str, words), "--threads=1"], text=True)

    def learner(self, file: str) -> Any:
        learner = gum.BNLearner(file, self.net, [""])
        learner.setNumberOfThreads(1)
        learner.useSmoothingPrior(1)
        return learner

    def sampling(self) -> Result:
        few = ROWS // 10
        ours = cpu_seconds(lambda: self.run("sample", "-n", ROWS, "-o", "cases.csv"))
        theirs = cpu_seconds(lambda: gum.generateSample(self.net, few, "theirs.csv", with_labels=True))
        return Result("sample to CSV, a row", "pyAgrum", ours / ROWS, theirs / few)

    def counting(self) -> Result:
        self.run("sample", "-n", ROWS, "-o", "cases.csv")
        ours = cpu_seconds(lambda: self.run("learn", "cases.csv", "--afresh", "-o", "out.yaml"))
        theirs = cpu_seconds(lambda: self.learner("cases.csv").learnParameters(self.net.dag()))
        return Result("learn from complete cases, a row", "pyAgrum", ours / ROWS, theirs / ROWS)

    def em(self) -> Result:
        """Both on the same small file, which leaves few rows to merge and much of Credence's time to starting."""
        rows = 500
        self.run("sample", "-n", rows, "--missing", EMPTY_SHARE, "-o", "gaps.csv")
        passes = {}

        def our_em() -> None:
            report = self.run("learn", "gaps.csv", "--afresh", "--method=em", "-o", "out.yaml", "--format=json")
            passes["ours"] = json.loads(report)["iterations"]

        def their_em() -> None:
            learner = self.learner("gaps.csv")
            learner.useEM(1e-9)
            learner.EMsetMaxIter(3)
            learner.learnParameters(self.net.dag())
            passes["theirs"] = learner.EMnbrIterations()

        ours, theirs = cpu_seconds(our_em), cpu_seconds(their_em)
        return Result("an EM pass, a row", "pyAgrum", ours / passes["ours"] / rows, theirs / passes["theirs"] / rows)

    def gibbs(self, *how: str) -> Result:
        """Given one case's leaves; the median of the effective draws of the states between 5% and 95%."""
        case = next(csv.DictReader(self.run("sample", "-n", 1).splitlines()))
        leaves = [name for name in case if not self.net.children(name)]
        ask = [
            "--method=gibbs",
            *how,
            f"--draws={SWEEPS // 8}",
            "--format=json",
            *(f"--given={x}={case[x]}" for x in leaves),
        ]
        answer = json.loads(self.run("query", *ask))
        states = [(x, s) for x, row in answer["marginals"].items() for s, p in row.items() if 0.05 < p < 0.95]
        our_draws = statistics.median(answer["precision"][x][s]["effective_draws"] for x, s in states)

        jags = Jags(self.net, case, leaves)
        chains = jags.draws({x for x, _ in states})
        for x, s in states:
            if abs((chains[x] == jags.number(x, s)).mean() - answer["marginals"][x][s]) > 0.25:
                raise SystemExit(f"JAGS disagrees about {x}={s}: it is stuck, or was given another network")
        their_draws = statistics.median(effective_draws(chains[x] == jags.number(x, s)) for x, s in states)
        ours, theirs = cpu_seconds(lambda: self.run("query", *ask)), cpu_seconds(jags.run)
        return Result(f"{' '.join(['Gibbs', *how])}, an effective draw", "JAGS", ours / our_draws, theirs / their_draws)


class Jags:
    """The network in BUGS, started from a case that is possible. It is timed without recording its draws."""

    def __init__(self, net: Any, case: dict[str, str], observed: list[str]) -> None:
        self.net = net
        self.nodes = {name: f"x{i}" for i, name in enumerate(case)}
        model, data, start = [], [], ['".RNG.name" <- "base::Mersenne-Twister"', '".RNG.seed" <- 1']
        for name, node in self.nodes.items():
            table = net.cpt(name)
            parents = "".join(f", {self.nodes[parent]}" for parent in table.names[1:])
            numbers = ", ".join(map(repr, table.toarray().ravel().tolist()))
            model.append(f"{node} ~ dcat(p{node}[{parents}])")
            data.append(f"p{node} <- structure(c({numbers}), .Dim = c({', '.join(map(str, table.shape))}))")
            (data if name in observed else start).append(f"{node} <- {self.number(name, case[name])}")
        for file, lines in {"model": ["model {", *model, "}"], "data": data, "start": start}.items():
            Path(file).write_text("\n".join(lines) + "\n")

    def number(self, name: str, state: str) -> int:
        return int(self.net.variable(name).index(state)) + 1

    def run(self, monitors: tuple[str, ...] = ()) -> None:
        script = ['model in "model"', 'data in "data"', "compile", 'parameters in "start"', "initialize"]
        script += [f"update {SWEEPS // 5}", *monitors, f"update {SWEEPS}", *(["coda *"] if monitors else []), "exit"]
        Path("script").write_text("\n".join(script) + "\n")
        subprocess.run(["jags", "script"], check=True, stdout=subprocess.DEVNULL)

    def draws(self, names: set[str]) -> dict[str, NDArray[np.float64]]:
        self.run(tuple(f"monitor {self.nodes[name]}" for name in names))
        values = np.loadtxt("CODAchain1.txt", usecols=1)
        lines = [line.split() for line in Path("CODAindex.txt").read_text().splitlines()]
        chains = {node: values[int(first) - 1 : int(last)] for node, first, last in lines}
        return {name: chains[self.nodes[name]] for name in names}


def effective_draws(chain: NDArray[np.bool_]) -> float:
    """By the means of 100 batches, which errs in favour of a slow chain."""
    scatter = chain.reshape(100, -1).mean(axis=1).var(ddof=1)
    return float(100 * chain.var() / scatter) if scatter > 0 else 1


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("network", type=Path)
    parser.add_argument(
        "--single-site", action="store_true", help="only Gibbs, without blocks; for a network with no zeros"
    )
    options = parser.parse_args()
    program, network = options.program.resolve(), options.network.resolve()
    gum.setNumberOfThreads(1)
    print_header("Microseconds for", "Credence", "Peer", "Its time", "Ratio")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        bench = Bench(program, network)
        usual: list[Callable[[], Result]] = [bench.sampling, bench.counting, bench.em, bench.gibbs]
        for measure in [partial(bench.gibbs, "--single-site")] if options.single_site else usual:
            task, peer, ours, theirs = measure()
            print_row(task, 1e6 * ours, peer, 1e6 * theirs, theirs / ours)


if __name__ == "__main__":
    main()
