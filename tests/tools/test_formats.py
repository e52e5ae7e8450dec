"""Holds the writers to a second program, and the schema and the docs' networks to the reader."""

import itertools
import json
import random
import re

import jsonschema
import pyagrum as gum
import pytest
import yaml
from conftest import ROOT

SCHEMA = json.loads((ROOT / "docs/credence.schema.json").read_text())
FIXTURES = ROOT / "tests/io/fixtures"
EXAMPLES = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/file-format.md").read_text(), re.DOTALL)
NETWORKS = [path.read_text() for path in sorted([*ROOT.glob("networks/*.yaml"), *FIXTURES.glob("*.yaml")])]

SIZES = {"A": 2, "B": 3, "C": 4, "Child": 3}
PARENTS = ["B", "C", "A"]


def states(name):
    return [f"{name.lower()}{i}" for i in range(SIZES[name])]


def random_rows():
    """The child's row for each combination of its parents' states."""
    generator = random.Random(1)
    weights = {key: [generator.random() for _ in states("Child")] for key in itertools.product(*map(states, PARENTS))}
    return {key: [weight / sum(row) for weight in row] for key, row in weights.items()}


@pytest.mark.parametrize("extension", ["bif", "net", "bifxml"])
def test_pyagrum_finds_each_row_that_we_write(credence, extension):
    table = {}
    for (b, c, a), row in random_rows().items():
        table.setdefault(b, {}).setdefault(c, {})[a] = row
    variables = {name: {"states": states(name), "table": [1 / SIZES[name]] * SIZES[name]} for name in PARENTS}
    variables["Child"] = {"states": states("Child"), "parents": PARENTS, "table": table}
    variables["Child"] |= {"title": 'The "child"', "description": "One; two", "position": [10, 20]}
    (credence.folder / "n.yaml").write_text(yaml.safe_dump({"name": "A net", "variables": variables}))
    credence(f"convert n.yaml n.{extension}")
    network = gum.loadBN(str(credence.folder / f"n.{extension}"))
    for key, row in random_rows().items():
        assert list(network.cpt("Child")[dict(zip(PARENTS, key, strict=True))]) == pytest.approx(row, abs=1e-6)


@pytest.mark.parametrize("extension", ["bif", "net", "bifxml"])
def test_we_find_each_row_that_pyagrum_writes(credence, extension):
    network = gum.BayesNet("n")
    for name in SIZES:
        network.add(gum.LabelizedVariable(name, name, states(name)))
        network.cpt(name).fillWith(1 / SIZES[name])
    for parent in PARENTS:
        network.addArc(parent, "Child")
    for key, row in random_rows().items():
        network.cpt("Child")[dict(zip(PARENTS, key, strict=True))] = row
    gum.saveBN(network, str(credence.folder / f"n.{extension}"))
    table = credence.json(f"query n.{extension} Child --joint --given B --given C --given A")["table"]
    assert [entry["probability"] for entry in table] == pytest.approx(
        list(itertools.chain(*random_rows().values())), abs=1e-5
    )


@pytest.mark.parametrize("text", EXAMPLES + NETWORKS, ids=lambda _: "network")
def test_the_schema_and_the_reader_accept_a_good_network(credence, text):
    jsonschema.validate(yaml.safe_load(text), SCHEMA)
    credence("convert /dev/stdin out.yaml", input=text)
    jsonschema.validate(yaml.safe_load((credence.folder / "out.yaml").read_text()), SCHEMA)


@pytest.mark.parametrize(
    "text",
    [
        "name: nothing",
        "{version: 2, variables: {X: {states: [a], table: [1]}}}",
        "variables: {X: {table: [1]}}",
        "variables: {X: {states: [], table: [1]}}",
        "variables: {X: {states: [a], table: [1], parnets: []}}",
        "variables: {X: {states: [a], table: [1], counts: [1]}}",
        "variables: {X: {states: [a], table: [1], position: [1]}}",
        "variables: {X: {states: [a], table: [one]}}",
        "variables: {X: {states: [a, b], table: [-1, 2]}}",
        "variables: {X: {bins: {from: 0, to: 1}, table: [1]}}",
        "variables: {X: {states: [yes, no], noisy_or: {leak: 2, causes: {}}}}",
        "variables: {X: {states: [yes, no], noisy_max: {causes: {}}}}",
    ],
)
def test_the_schema_and_the_reader_refuse_a_bad_network(credence, text):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(yaml.safe_load(text), SCHEMA)
    assert credence.shell("credence convert /dev/stdin out.yaml", 1, input=text).stderr


def test_the_schema_has_the_readers_keys(credence):
    message = credence.shell("credence convert /dev/stdin out.yaml", 1, input="variables: {X: {qqqqqqqq: 1}}").stderr
    keys = message.split("the keys are ")[1].strip().split(", ")
    assert sorted(keys) == sorted(SCHEMA["definitions"]["variable"]["properties"])


def test_the_documented_noisy_or(credence):
    (credence.folder / "n.yaml").write_text(next(text for text in EXAMPLES if "noisy_or:" in text))
    answer = credence.json("query n.yaml Fever --given Flu=yes --given Cold=bad")
    assert answer["marginals"]["Fever"]["no"] == pytest.approx(0.99 * 0.1 * 0.6)
