"""Generated networks of known shapes, written as BIF."""

import itertools
import random
from collections.abc import Callable
from pathlib import Path

Parents = list[list[int]]


def write(file: Path, parents: Parents, states: int = 2, zeros: float = 0.0) -> Path:
    """Random tables on the given parents; `zeros` is the share of entries that are 0."""
    rng = random.Random(1)
    names = [f"s{state}" for state in range(states)]

    def row() -> str:
        weights = [0 if rng.random() < zeros else rng.randint(1, 20) for _ in names]
        weights[rng.randrange(states)] += 1
        total = sum(weights)
        return ", ".join(f"{weight / total:.9g}" for weight in weights)

    lines = ["network generated {", "}"]
    for v in range(len(parents)):
        lines += [f"variable V{v} {{", f"  type discrete [ {states} ] {{ {', '.join(names)} }};", "}"]
    for v, family in enumerate(parents):
        if family:
            lines.append(f"probability ( V{v} | {', '.join(f'V{parent}' for parent in family)} ) {{")
            lines += [f"  ({', '.join(key)}) {row()};" for key in itertools.product(names, repeat=len(family))]
        else:
            lines += [f"probability ( V{v} ) {{", f"  table {row()};"]
        lines.append("}")
    file.write_text("\n".join(lines) + "\n")
    return file


def rooted(size: int, parent_of: Callable[[int], int]) -> Parents:
    return [[], *([parent_of(v)] for v in range(1, size))]


def chain(size: int) -> Parents:
    return rooted(size, lambda v: v - 1)


def tree(size: int) -> Parents:
    return rooted(size, lambda v: (v - 1) // 2)


def star(size: int) -> Parents:
    return rooted(size, lambda _: 0)


def grid(rows: int, columns: int) -> Parents:
    return [[v - columns] * (v >= columns) + [v - 1] * (v % columns > 0) for v in range(rows * columns)]


def layers(widths: list[int], parents_each: int) -> Parents:
    rng = random.Random(2)
    parents: Parents = []
    above = range(0)
    for width in widths:
        parents += [rng.sample(above, min(parents_each, len(above))) for _ in range(width)]
        above = range(len(parents) - width, len(parents))
    return parents


def banded(size: int, parents_each: int, reach: int) -> Parents:
    """Parents drawn from the `reach` variables before."""
    rng = random.Random(3)
    return [rng.sample(range(max(0, v - reach), v), min(v, parents_each)) for v in range(size)]


def assorted(folder: Path) -> list[Path]:
    """Shapes unlike the field's standard networks."""
    return [
        write(folder / "grid_12x12.bif", grid(12, 12)),
        write(folder / "grid_20x20.bif", grid(20, 20)),
        write(folder / "grid_7x7_6_states.bif", grid(7, 7), states=6),
        write(folder / "layers_8x14.bif", layers([14] * 8, 3)),
        write(folder / "two_layers_30x80.bif", layers([30, 80], 3)),
        write(folder / "chain_200_states.bif", chain(20), states=200),
        write(folder / "band_25_states.bif", banded(25, 2, 3), states=25),
        write(folder / "band_12_parents.bif", banded(40, 12, 16)),
        write(folder / "band_many_zeros.bif", banded(150, 3, 9), states=4, zeros=0.85),
        write(folder / "star_1000.bif", star(1000), states=3),
    ]
