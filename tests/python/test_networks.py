"""Building, saving, pickling and converting networks."""

import copy
import dataclasses
import itertools
import pickle
import re
from pathlib import Path

import numpy as np
import pyagrum as gum
import pytest
from pgmpy import models
from pgmpy.factors import discrete as factors

import credence
from credence import Network, NoisyMax, Variable

YES_NO = ["yes", "no"]
EXAMPLES = sorted(file.stem for file in (Path(credence.__file__).parent / "networks").glob("*.yaml"))


def icy_road(table=((0.8, 0.2), (0.1, 0.9))):
    return Network([Variable("Watson", YES_NO, table, parents=["Ice"]), Variable("Ice", YES_NO, [0.7, 0.3])])


def test_a_network_is_built_from_variables():
    road = icy_road()
    assert road.query("Ice", {"Watson": "yes"})["Ice"]["yes"] == pytest.approx(0.56 / 0.59)
    assert (list(road), road.arcs, road.topological_order()) == (
        ["Watson", "Ice"],
        [("Ice", "Watson")],
        ["Ice", "Watson"],
    )
    assert "ice" in road and "Rain" not in road
    assert road.table("Watson").loc["no", "yes"] == 0.1
    assert not road["Watson"].table.flags.writeable


def test_a_network_is_built_from_a_dictionary():
    watson = {"states": YES_NO, "parents": ["Ice"], "table": {"yes": [0.8, 0.2], "no": np.array([0.1, 0.9])}}
    assert (
        Network.from_dict({"variables": {"Watson": watson, "Ice": {"states": YES_NO, "table": [0.7, 0.3]}}})
        == icy_road()
    )


def test_noisy_max_names_its_ranking():
    gate = NoisyMax(ranking=["no", "yes"], effects=[[[0.9, 0.1], [0, 1]]], leak=[0.5, 0.5])
    network = Network([Variable("Flu", YES_NO, [0.2, 0.8]), Variable("Fever", YES_NO, parents=["Flu"], noisy_max=gate)])
    assert network.probability({"Fever": "yes"}, {"Flu": "yes"}) == pytest.approx(0.95)
    assert Network(network.variables) == network


def test_bad_tables_are_refused():
    with pytest.raises(credence.InputError, match="sums to"):
        icy_road([[0.8, 0.1], [0.2, 0.9]])
    with pytest.raises(credence.InputError, match=re.escape("has the shape (4, 1); expected (2, 2)")):
        icy_road([[0.8], [0.2], [0.1], [0.9]])
    with pytest.raises(KeyError, match="did you mean 'Ice'"):
        icy_road()["Ise"]


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_network_survives_every_round_trip(name, tmp_path):
    network = credence.example(name)
    network.save(tmp_path / "saved.yaml.gz")
    assert credence.load(tmp_path / "saved.yaml.gz") == network
    assert pickle.loads(pickle.dumps(network)) == copy.deepcopy(network) == network
    assert Network(network.variables, network.name, network.description, network.meta) == network


def test_a_changed_variable_makes_another_network():
    road = icy_road()
    thaw = Network([road["Watson"], dataclasses.replace(road["Ice"], table=[0.1, 0.9])])
    assert thaw != road
    assert thaw.probability({"Watson": "yes"}) == pytest.approx(0.17)


def test_what_a_format_loses_is_a_warning():
    with pytest.warns(UserWarning, match="UAI has no names"):
        text = icy_road().serialize("uai")
    assert len(credence.parse(text, "uai")) == 2
    assert credence.file_formats().loc["bif", "writable"]


def test_a_file_error_names_its_line(tmp_path):
    (tmp_path / "bad.yaml").write_text("variables:\n  A:\n    states: [a, b]\n    table: [0.5, 0.6]\n")
    with pytest.raises(credence.InputError, match=r"bad\.yaml:4"):
        credence.load(tmp_path / "bad.yaml")


def test_a_notebook_shows_the_picture(monkeypatch):
    assert "Watson" in icy_road()._repr_svg_()
    assert icy_road().draw({"Watson": "yes"}, format="png")._repr_png_().startswith(b"\x89PNG")
    monkeypatch.setenv("PATH", "")
    assert icy_road()._repr_svg_() is None


def test_a_pyagrum_model_gives_the_same_answers():
    gum.initRandom(1)
    model = gum.fastBN("A{x|y|z}->C[4]<-B;D[0,1.5,3,7]->C->E{on|off};B->E")
    engine = gum.LazyPropagation(model)
    engine.setEvidence({"E": "on", "D": 1})
    answer = credence.from_pyagrum(model).query(given={"E": "on", "D": 2.0})
    for name in model.names():
        assert answer.array(name) == pytest.approx(engine.posterior(name).toarray(), abs=1e-12)


def test_a_pgmpy_model_gives_the_same_probabilities():
    states = {"A": ["x", "y", "z"], "B": [False, True], 7: [0, 1]}
    low = np.array([0.1, 0.2, 0.3, 0.4, 0.5, 0.6])
    model = models.DiscreteBayesianNetwork([("A", 7), ("B", 7)])
    model.add_cpds(
        factors.TabularCPD("A", 3, [[0.2], [0.3], [0.5]], state_names={"A": states["A"]}),
        factors.TabularCPD("B", 2, [[0.9], [0.1]], state_names={"B": states["B"]}),
        factors.TabularCPD(7, 2, [low, 1 - low], ["B", "A"], [2, 3], states | {"A": ["z", "x", "y"]}),
    )
    network = credence.from_pgmpy(model)
    for (b, a), chance in zip(itertools.product(states["B"], "zxy"), low, strict=True):
        assert network.probability({7: 0}, {"A": a, "B": b}) == pytest.approx(chance)


def test_the_stub_lists_what_the_extension_has():
    stub = (Path(credence.__file__).parent / "_core.pyi").read_text()
    parts = [credence._core, *(part for part in vars(credence._core).values() if isinstance(part, type))]
    found = {name for part in parts for name in vars(part) if not name.startswith("_")}
    assert set(re.findall(r"^ *(?:def |class )?([A-Za-z]\w*)(?:\(|:$|: str$| = \d)", stub, re.MULTILINE)) == found
