"""Scoring and learning from DataFrames."""

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from pytest import approx

import credence as cr

ASIA = cr.example("asia")
CASES = ASIA.sample(40_000, columns=["XRay", "Dyspnoea", "Smoker"], missing=0.2)


def states_read(states, values, **settings):
    """The state that each value of a column stands for, or None."""
    network = cr.Network([cr.Variable("X", states, [1 / len(states)] * len(states), **settings)])
    table = network.score(pd.DataFrame({"X": values})).iloc[:, : len(states)].to_numpy()
    return [states[row.argmax()] if row.max() == 1 else None for row in table]


def test_scores_are_those_of_the_command(credence):
    CASES.assign(id=range(len(CASES))).to_csv(credence.folder / "cases.csv", index=False)
    credence("batch networks/asia.yaml cases.csv Cancer Either=no --keep id --do Asia=yes -o scores.csv")
    cases = ASIA.read_cases(credence.folder / "cases.csv", keep="id").astype({"id": int})
    scores = ASIA.score(cases, ["Cancer", "Either=no"], do={"Asia": "yes"}, keep="id")
    assert_frame_equal(scores.astype({"status": str}), pd.read_csv(credence.folder / "scores.csv"), rtol=1e-12)


@pytest.mark.parametrize("kind", [object, "string[python]", "string[pyarrow]", "boolean"])
def test_every_kind_of_column_scores_alike(kind):
    cases = CASES.astype(object)
    cases = (cases.map({"yes": True, "no": False}.get) if kind == "boolean" else cases).astype(kind)
    for part in (slice(None), slice(7, 300), slice(None, None, -3), slice(0)):
        assert_frame_equal(ASIA.score(cases.iloc[part], "Cancer"), ASIA.score(CASES.iloc[part], "Cancer"))
    assert_frame_equal(ASIA.score(pd.concat([cases, cases]), "Cancer"), ASIA.score(pd.concat([CASES, CASES]), "Cancer"))


def test_values_name_states_and_never_places():
    assert states_read(["2", "1", "3+"], [1, 2]) == ["1", "2"]
    assert states_read(["2", "1", "3+"], [1, np.nan, 2.0]) == ["1", None, "2"]
    assert states_read(["2", "1", "3+"], pd.array([1, None], "Int8")) == ["1", None]
    assert states_read(["0.0", "1.0", "more"], [1.0, "more"]) == ["1.0", "more"]
    assert states_read(["0.1", "0.7"], np.array([0.7, 0.1], np.float32)) == ["0.7", "0.1"]
    assert states_read(["absent", "present"], [True, False]) == ["present", "absent"]
    assert states_read(["NA", "EU"], ["NA", " eu", "", "?", None]) == ["NA", "EU", None, None, None]
    assert states_read(["a", "b"], pd.Categorical(["b", None], ["unused", "b"])) == ["b", None]


def test_texts_that_differ_late_or_only_in_length_stay_apart():
    states = ["é" * n + end for n in range(1, 12) for end in ("", "a", "b", "aa")] + [f"s{n}" for n in range(600)]
    values = np.random.default_rng(1).choice(states, 3000).tolist()
    assert states_read(states, pd.array(values, "string[pyarrow]")) == values


def test_measurements_select_their_bins():
    values = np.append(np.random.default_rng(1).uniform(0, 2, 2000), np.nan)
    expected = ["low" if value < 1 else "high" for value in values[:-1]]
    assert states_read(["low", "high"], values, edges=[0, 1, 2]) == [*expected, None]


def test_the_index_is_kept_and_impossible_rows_are_marked():
    index = pd.MultiIndex.from_tuples([("a", 1), ("a", 1)])
    cases = pd.DataFrame({"Either": ["yes", "no"], "Cancer": "yes", "status": [5, 6]}, index)
    scores = ASIA.score(cases, "XRay=yes", keep="status")
    assert scores.index.equals(index)
    assert scores.drop(columns="log10_evidence").to_dict("list") == {
        "status_2": [5, 6],
        "P(XRay=yes)": approx([0.98, np.nan], nan_ok=True),
        "status": ["ok", "impossible"],
    }


def test_bad_frames_are_refused():
    for cases, text in [
        (pd.DataFrame({"XRay": ["yes", "maybe"]}), "position 1: XRay has no state 'maybe'"),
        (pd.DataFrame({"XRay": pd.Categorical(["no", "no", "n0"])}), "position 2: XRay has no state 'n0'"),
        (pd.DataFrame({"XRay": ["yes"], "xray": ["no"]}), "XRay has two columns"),
        (pd.DataFrame({"Smokes": ["yes"]}), "did you mean 'Smoker'"),
    ]:
        with pytest.raises(cr.InputError, match=text):
            ASIA.score(cases)
    assert len(ASIA.score(pd.DataFrame({"XRay": ["yes"], "note": [1]}), drop_unknown=True)) == 1


def test_learning_adds_up_the_rows():
    cases = ASIA.sample(5000, seed=2)
    learned = ASIA.learn(cases.astype(str).assign(id=1), afresh=True, drop="id")
    assert learned.report["rows"] == 5000
    assert (learned.network["Cancer"].counts == 1 + pd.crosstab(cases["Smoker"], cases["Cancer"]).to_numpy()).all()
    with pytest.raises(cr.InputError, match="nothing to learn"):
        ASIA.learn(cases)


def test_a_sample_depends_on_its_seed_and_keeps_to_the_evidence():
    assert_frame_equal(ASIA.sample(50, seed=3), ASIA.sample(50, seed=3, threads=1))
    assert not ASIA.sample(50, seed=3).equals(ASIA.sample(50, seed=4))
    assert (ASIA.sample(50, do={"Cancer": "yes"})["Either"] == "yes").all()
