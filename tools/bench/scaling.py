"""Time what should grow gently: with variables, with rows, with threads; and a prepared query beside pyAgrum."""

import tempfile
from pathlib import Path

import shapes
from inference import run_peer, scattered_cases, write_cases
from measure import name_of, output, parser_for, print_header, print_row, run, unzipped


def as_yaml(program: Path, folder: Path, parents: shapes.Parents) -> Path:
    output([program, "convert", shapes.write(folder / "shape.bif", parents), folder / "shape.yaml"])
    return folder / "shape.yaml"


def variables(program: Path, folder: Path) -> None:
    print_header("All marginals, from YAML", "10,000 variables: s", "MiB", "100,000: s", "MiB")
    for shape in (shapes.chain, shapes.tree, shapes.star):
        runs = [
            run([program, "query", as_yaml(program, folder, shape(n)), "--given", f"V{n - 1}=s0"], 2)
            for n in (10_000, 100_000)
        ]
        print_row(shape.__name__, *(figure for usage in runs for figure in (usage.seconds, usage.mib)))
    given = [f"--given=V{effect}=s0" for effect in range(500, 510)]
    usage = run([program, "query", as_yaml(program, folder, shapes.layers([500, 4000], 5)), *given], 2)
    print(f"\n500 causes, 4,000 effects of five parents, ten observed: {usage.seconds:.2f} s, {usage.mib:.0f} MiB\n")


def rows(program: Path, network: Path, folder: Path) -> None:
    header, body = (
        write_cases(folder / "cases.csv", *scattered_cases(program, network, 10_000)).read_text().split("\n", 1)
    )
    print_header(f"Rows of {name_of(network)}", "Seconds", "MiB")
    for copies in (1, 1000):
        with (folder / "long.csv").open("w") as stream:
            stream.writelines([header, "\n", *[body] * copies])
        usage = run([program, "batch", network, folder / "long.csv"])
        print_row(f"{10_000 * copies:,}", usage.seconds, usage.mib)
    print()


def threads(program: Path, networks: list[Path], folder: Path) -> None:
    print_header("Batch", "Rows", "One thread, s", "Two, s", "Ratio")
    for network in networks:
        header, body = (
            write_cases(folder / "cases.csv", *scattered_cases(program, network, 1000)).read_text().split("\n", 1)
        )
        command: list[str | Path] = [program, "batch", network, folder / "cases.csv", "--threads"]
        copies = 1
        while run([*command, "1"]).seconds < 1:
            copies *= 4
            (folder / "cases.csv").write_text(header + "\n" + body * copies)
        one, two = (run([*command, count], 3).seconds for count in "12")
        print_row(name_of(network), f"{1000 * copies:,}", one, two, one / two)
    print()


def prepared(program: Path, network: Path, folder: Path) -> None:
    names, cases = scattered_cases(program, network, 1000)
    ours = float(
        output([program.with_name("bench_prepared"), network, write_cases(folder / "cases.csv", names, cases)])
    )
    if peer := run_peer(unzipped(network, folder), cases, folder):
        print(
            f"Prepared query: {ours * 1e6:.1f} µs a case, pyAgrum {peer[1] * 1e6:,.0f} µs, ratio {peer[1] / ours:,.0f}"
        )


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument(
        "networks", type=Path, nargs="*", help="BIF files for threads; the first for rows and the prepared query"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        networks = options.networks or [shapes.write(folder / "band_37.bif", shapes.banded(37, 2, 3), states=3)]
        variables(options.program, folder)
        rows(options.program, networks[0], folder)
        threads(options.program, networks, folder)
        prepared(options.program, networks[0], folder)


if __name__ == "__main__":
    main()
