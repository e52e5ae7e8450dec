"""Time the loading of networks beside pyAgrum's loaders, in processor time.

Each network is converted to every format, and both loaders read the same files in this process.
"""

import tempfile
from functools import partial
from pathlib import Path

import pyagrum as gum
from measure import cpu_seconds, name_of, networks_of, output, parser_for, print_header, print_row

import credence

FORMATS = {"BIF": "bif", "NET": "net", "XMLBIF": "bifxml"}


def compare(program: Path, network: Path, folder: Path) -> None:
    files = [folder / f"network.{extension}" for extension in ["yaml", *FORMATS.values()]]
    for file in files:
        output([program, "convert", network, file])
    loads = [*(partial(credence.load, file) for file in files), *(partial(gum.loadBN, str(file)) for file in files[1:])]
    rounds = [[cpu_seconds(load) for load in loads] for _ in range(3)]  # in turn, since noise comes in bursts
    least = [min(times) for times in zip(*rounds, strict=True)]
    yaml, ours, theirs = least[0], least[1 : len(files)], least[len(files) :]
    print_row(name_of(network), yaml * 1e3, *(x for a, b in zip(ours, theirs, strict=True) for x in (a * 1e3, b / a)))


def main() -> None:
    options = parser_for(__doc__, networks=True).parse_args()
    print_header("Network", "YAML, ms", *(title for name in FORMATS for title in (f"{name}, ms", "Ratio")))
    with tempfile.TemporaryDirectory() as scratch:
        for network in networks_of(options, Path(scratch)):
            compare(options.program, network, Path(scratch))


if __name__ == "__main__":
    main()
