"""Run pyAgrum on cases: peer.py NETWORK.bif ENGINE CASES.json prints its seconds per case and its first answer.

With one case it prints no answer, since that would import NumPy into a process that is timed whole.
"""

import json
import resource
import sys
import time
from pathlib import Path

import pyagrum as gum

MEMORY = 8 << 30


def main(network: str, engine_name: str, case_file: str) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    gum.setNumberOfThreads(1)
    model = gum.loadBN(network)
    engine = getattr(gum, engine_name)(model)
    cases = [
        {name: model.variable(name).labels().index(state) for name, state in case.items()}
        for case in json.loads(Path(case_file).read_text())
    ]
    nodes, first, seconds, done = sorted(model.nodes()), None, 0.0, 0
    while done < len(cases) and seconds < 1:
        start = time.perf_counter()
        engine.setEvidence(cases[done])
        engine.makeInference()
        answers = [engine.posterior(node) for node in nodes]
        seconds += time.perf_counter() - start
        done += 1
        if not first and len(cases) > 1:
            first = {model.variable(node).name(): p.tolist() for node, p in zip(nodes, answers, strict=True)}
    print(json.dumps({"seconds": seconds / done, "first": first}))


if __name__ == "__main__":
    main(*sys.argv[1:])
