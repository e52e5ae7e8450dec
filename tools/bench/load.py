"""Times the loading of networks beside pyAgrum's loaders, in CPU time.

    python3 tools/bench/load.py NETWORK... [--program build/bin/credence]

Each network is converted to every format, and both programs read the same files. Credence's time is a whole
process that asks about one variable without parents; pyAgrum's is its loader alone. Needs pyagrum.
"""

import argparse
import importlib
import re
import resource
import subprocess
import tempfile
import time
from pathlib import Path

FORMATS = ["bif", "net", "bifxml"]
REPEATS = 5


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_credence(program: Path, file: Path, root: str) -> float:
    start = children_seconds()
    subprocess.run([program, "query", file, root, "--threads", "1"], check=True, stdout=subprocess.DEVNULL)
    return children_seconds() - start


def time_pyagrum(file: Path) -> float:
    load = importlib.import_module("pyagrum").loadBN
    start = time.process_time()
    load(str(file))
    return time.process_time() - start


def root_of(program: Path, network: Path, folder: Path) -> str:
    subprocess.run([program, "convert", network, folder / "roots.net"], check=True)
    return str(re.findall(r"potential \((\w+)\)", (folder / "roots.net").read_text())[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("networks", nargs="+", type=Path)
    parser.add_argument("--program", type=Path, default=Path(__file__).resolve().parents[2] / "build/bin/credence")
    options = parser.parse_args()
    print(f"{'network':12}{'format':8}{'credence ms':>12}{'pyAgrum ms':>12}{'ratio':>8}")
    with tempfile.TemporaryDirectory() as folder:
        for network in options.networks:
            root = root_of(options.program, network, Path(folder))
            for extension in ["yaml", *FORMATS]:
                file = Path(folder) / f"network.{extension}"
                subprocess.run([options.program, "convert", network, file], check=True)
                ours = min(time_credence(options.program, file, root) for _ in range(REPEATS))
                row = f"{network.name.split('.')[0]:12}{extension:8}{ours * 1e3:12.1f}"
                if extension in FORMATS:
                    theirs = min(time_pyagrum(file) for _ in range(2))
                    row += f"{theirs * 1e3:12.1f}{theirs / ours:8.1f}"
                print(row, flush=True)


if __name__ == "__main__":
    main()
