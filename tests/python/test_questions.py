"""Questions, against worked answers and the command."""

import math
import os
import pickle
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import credence as cr

ROAD, ASIA = cr.example("icy_road"), cr.example("asia")
FINDINGS = {"XRay": "yes", "Dyspnoea": "yes"}
ON_ASIA = "networks/asia.yaml --given XRay=yes --given Dyspnoea=yes --do Smoker=no"


def slow_question(**limits):
    """All marginals of a grid, which would take hours."""
    random, side, variables = np.random.default_rng(1), 32, []
    for i, j in np.ndindex(side, side):
        parents = [f"{a}_{b}" for a, b in ((i - 1, j), (i, j - 1)) if min(a, b) >= 0]
        variables.append(
            cr.Variable(f"{i}_{j}", ["a", "b"], random.dirichlet([1, 1], 2 ** len(parents)), parents=parents)
        )
    grid = cr.Network(variables)
    return lambda: grid.query(given={"31_31": "a"}, threads=1, memory=1e8, **{"max_seconds": math.inf, **limits})


def test_a_posterior_is_a_mapping_an_array_and_a_frame():
    answer = ROAD.query(["Ice", "Holmes"], {"Watson": "yes"})
    assert list(answer) == ["Ice", "Holmes"] and "Watson" not in answer
    assert answer["ice"] == approx({"yes": 0.56 / 0.59, "no": 0.03 / 0.59})
    assert answer.log10_evidence == approx(math.log10(0.59))
    assert (
        answer.to_frame().loc[("Holmes", "yes"), "probability"] == answer.array("Holmes")[0] == answer.probabilities[2]
    )


@pytest.mark.parametrize(
    "value", ["yes", " YES", True, np.True_, ["yes"], {"not": "no"}, {"likelihood": np.array([2, 0])}]
)
def test_evidence_has_many_spellings(value):
    assert ROAD.query("Ice", {"Watson": value})["Ice"]["yes"] == approx(0.56 / 0.59)


@pytest.mark.parametrize("missing", [None, math.nan, pd.NA])
def test_a_missing_value_is_no_observation(missing):
    assert ROAD.query("Ice", pd.Series({"Watson": missing}))["Ice"]["yes"] == approx(0.7)
    with pytest.raises(cr.InputError, match="no variable 'Whatson'"):
        ROAD.query("Ice", {"Whatson": missing})


def test_an_intervention_tells_nothing_of_its_causes():
    assert ROAD.query("Ice", do={"Watson": "yes"})["Ice"]["yes"] == approx(0.7)
    assert ROAD.prepare("Watson", "Ice")({"Watson": "yes"})["Ice"]["yes"] > 0.9


def test_an_evidence_file_loads_as_a_dictionary(tmp_path):
    (tmp_path / "seen.yaml").write_text("XRay: yes\nSmoker: {do: no}\nDyspnoea: {not: no, likelihood: [1, 1]}\n")
    assert ASIA.query("Cancer", ASIA.load_evidence(tmp_path / "seen.yaml"))["Cancer"] == approx(
        ASIA.query("Cancer", FINDINGS, do={"Smoker": "no"})["Cancer"]
    )


def test_tables_and_independence():
    assert ROAD.joint(["Ice", "Watson"])["yes", "no"] == approx(0.14)
    assert ROAD.joint("Watson", conditions="Ice")["no", "yes"] == approx(0.1)
    assert ROAD.working("Ice", {"Watson": "yes"})["product"].tolist() == approx([0.56, 0.03])
    assert ROAD.independence("Holmes", "Watson").open_path == ["Holmes", "Ice", "Watson"]
    assert ROAD.d_separated("Holmes", "Watson", conditions="Ice")
    assert ROAD.separator("Holmes", "Watson") == ROAD.markov_blanket("Holmes") == ["Ice"]
    assert ROAD.separator("Ice", "Watson") is None
    assert ROAD.cost().affordable


def test_numeric_variables():
    die = cr.Network([cr.Variable("Die", range(1, 7), [1 / 6] * 6)])
    summary = die.query(given={"Die": {"range": (2, 4)}}).summary("Die")
    assert (summary.mean, summary.quantile(0.9), summary.probability(2, 3)) == approx((3, 4, 2 / 3))
    assert die.expectation("Die > 4").mean == approx(1 / 3)
    assert die.query(given={"Die": 2.0})["Die"]["2"] == 1


def test_analyses_agree_with_the_command(credence):
    asked = {"given": FINDINGS, "do": {"Smoker": "no"}}
    best, shown = ASIA.map(top=3, **asked), credence.json(f"map {ON_ASIA} --top 3")["explanations"]
    assert best["probability"].tolist() == [row["probability"] for row in shown]
    assert best.iloc[0, :-2].to_dict() == shown[0]["states"]
    effects, shown = ASIA.explain("Cancer=yes", **asked), credence.json(f"explain {ON_ASIA} Cancer=yes")
    assert effects.findings["weight"].to_dict() == {row["finding"]: row["weight"] for row in shown["findings"]}
    assert (effects.prior, effects.conflict) == (shown["prior"], shown["conflict"])
    entries = ASIA.sensitivity("Cancer=yes", to=0.2, **asked).entries
    shown = credence.json(f"sensitivity {ON_ASIA} Cancer=yes --to 0.2")["entries"]
    assert entries["change"].to_dict() == {row["entry"]: row["change"] for row in shown}
    shown = credence.json(f"suggest {ON_ASIA} Cancer")["suggestions"]
    assert ASIA.suggest("Cancer", **asked)["share"].to_dict() == {row["variable"]: row["share"] for row in shown}


def test_estimates():
    coin = cr.estimate(8, 10, {"Any": "beta(1, 1)", "Fair": "point(0.5)"})
    assert coin.models.loc["Any", "mean"] == approx(0.75)
    assert coin.bayes_factors.loc["Any", "Fair"] == approx(1024 / 495)
    tosses = cr.estimate(outcomes=pd.Series([True, None, False, True]), sequential=True)
    assert tosses.report == cr.estimate(outcomes="HTH", sequential=True).report
    assert b"<svg" in coin.plot().data


def test_intervals_and_simulation():
    coin = cr.Network([cr.Variable("Coin", ["heads", "tails"], counts=[1, 1])])
    assert coin.intervals(level=0.9).loc["Coin", "heads"].tolist() == approx([0.5, 0.05, 0.95, 12**-0.5], abs=0.02)
    row = ASIA.approximate("Cancer", FINDINGS).to_frame().loc["Cancer", "yes"]
    assert row["probability"] == approx(ASIA.probability({"Cancer": "yes"}, FINDINGS), abs=5 * row["error"])


def test_results_show_as_text_and_pickle():
    tags = cr.Network([cr.Variable("<b>", ["<i>", "x"], counts=[3, 7])])
    event = "<b>=<i>"
    results = [tags.query(), tags.approximate(), tags.explain(event), tags.sensitivity(event)]
    for result in [*results, cr.estimate(1, 2, {"<b>": "beta(1, 1)"}), tags.learn(tags.sample(), rivals={"<b>": tags})]:
        assert "<b>" in repr(result) and "&lt;b&gt;" in result._repr_html_() and "<b>" not in result._repr_html_()
        assert repr(pickle.loads(pickle.dumps(result))) == repr(result)


def test_a_prepared_query_serves_many_threads():
    query = pickle.loads(pickle.dumps(ASIA.prepare(["XRay", "Dyspnoea", "Smoker"])))
    cases = ASIA.sample(300, columns=["XRay", "Dyspnoea", "Smoker"], missing=0.3).to_dict("records")
    with ThreadPoolExecutor(4) as pool:
        for case, answer in zip(cases, pool.map(query, cases), strict=True):
            assert answer.probabilities == approx(ASIA.query(given=case).probabilities, abs=1e-12)
    assert query({"xray": np.True_}) == query({"XRay": "yes"})
    with pytest.raises(cr.InputError, match="Asia is no input"):
        query({"Asia": "yes"})


def test_errors_mirror_the_exit_statuses():
    clash = {"Either": "no", "Smoker": "no", "Cancer": "yes"}
    for status, text, call in [
        (1, "did you mean 'Ice'", lambda: ROAD.query("Ise")),
        (1, "Watson has no state 'NA'", lambda: ROAD.query("Ice", {"Watson": "NA"})),
        (1, "Watson has no state '0'", lambda: ROAD.query("Ice", {"Watson": 0})),
        (3, "Either=no and Cancer=yes cannot", lambda: ASIA.query(given=clash)),
        (3, "Either=no and Cancer=yes cannot", lambda: ASIA.prepare(clash)(clash)),
        (4, "", slow_question(max_seconds=0.01)),
    ]:
        with pytest.raises(cr.Error, match=text or None) as caught:
            call()
        assert pickle.loads(pickle.dumps(caught.value)).exit_status == status
    assert ASIA.contradiction(clash) == ["Either=no", "Cancer=yes"]
    with pytest.raises(TypeError, match="evidence goes in given="):
        ROAD.query("Ice", evidence={"Watson": "yes"})


def test_ctrl_c_stops_a_long_call():
    """The timer's thread can only run if the call has released the GIL."""
    question, start = slow_question(), time.process_time()
    threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        question()
    assert time.process_time() - start < 20


def test_progress_can_stop_a_call():
    with pytest.raises(cr.Cancelled):
        slow_question(progress=lambda done: False)()
    with pytest.raises(ZeroDivisionError):
        slow_question(progress=lambda done: 1 / 0)()
