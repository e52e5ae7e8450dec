"""query, independent, separator and blanket."""

import pytest
from pytest import approx

ICY = "networks/icy_road.yaml"


@pytest.mark.parametrize(
    ("evidence", "weights"),
    [
        ("--given skill=1", [0, 0, 0, 2, 0]),
        ("--do Skill=-2", [1, 0, 0, 0, 0]),
        ("--not Skill=0 --not Skill=2", [1, 2, 0, 2, 0]),
        ("--one-of Skill=0 --one-of skill=2", [0, 0, 4, 0, 1]),
        ("--range Skill=-1..0.5", [0, 2, 4, 0, 0]),
        ("--range Skill=..-1", [1, 2, 0, 0, 0]),
        ("--likelihood Skill=1,0,0.5,0,3", [1, 0, 2, 0, 3]),
        ("--evidence seen.yaml", [0, 2, 0, 0, 0]),
    ],
)
def test_each_kind_of_evidence(credence, evidence, weights):
    (credence.folder / "seen.yaml").write_text("Skill: -1\n")
    skill = credence.json(f"query networks/assessment.yaml {evidence} Skill")["marginals"]["Skill"]
    assert list(skill.values()) == approx([weight / sum(weights) for weight in weights])


def test_csv(credence):
    assert (
        credence(f"query {ICY} Ice Holmes=no --format csv")
        == "variable,state,probability\nIce,yes,0.7\nIce,no,0.3\nHolmes,no,0.41\n"
    )


def test_events(credence):
    assert credence.json(f"query {ICY} Ice=yes --given Watson=yes")["probability"] == approx(56 / 59)
    assert credence.json(f"query {ICY} Ice=yes Watson=no --joint")["probability"] == approx(0.14)
    assert credence.json(f"query {ICY} Ice=yes Ice=no --joint")["log10_probability"] is None
    rows = credence.json(f"query {ICY} Holmes=no --joint --given Ice")["table"]
    assert rows == [
        {"states": {"Ice": "yes", "Holmes": "no"}, "probability": approx(0.2)},
        {"states": {"Ice": "no", "Holmes": "no"}, "probability": approx(0.9)},
    ]


def test_a_condition_that_cannot_occur_has_no_probability(credence):
    rows = credence.json("query networks/monty_hall.yaml Prize=B --joint --given Opened --given Choice=A")["table"]
    assert [row["probability"] for row in rows] == [None, 0, approx(2 / 3)]


def test_working(credence):
    answer = credence.json(f"query {ICY} Ice --given Watson=yes --working")
    steps = answer["working"]["Ice"]["no"]
    assert [steps[key] for key in ("prior", "likelihood", "product", "posterior")] == approx([0.3, 0.1, 0.03, 3 / 59])
    assert answer["normalising_constant"] == approx(0.59)


@pytest.mark.parametrize(
    ("weight", "shown"),
    [("0", ["0", "1"]), ("1e-4", ["0.000233", "0.99977"]), ("1e-30", ["2.33e-30", ">0.9999999"])],
)
def test_only_certainty_is_shown_as_0_or_1(credence, weight, shown):
    rows = credence(f"query {ICY} Ice --likelihood Ice={weight},1").splitlines()[1:3]
    assert [row.split()[-2] for row in rows] == shown


def test_a_probability_below_the_range_of_a_double_is_shown(credence):
    assert "2.33e-400" in credence(f"query {ICY} Ice=yes --likelihood Ice=1e-200,1 --likelihood Ice=1e-200,1")


def test_names_are_aligned_and_harmless(credence):
    text = 'variables:\n  "a=b": {states: [天気, "e\\u0301", "\\e[2J", "=1+1"], table: [0.25, 0.25, 0.25, 0.25]}\n'
    (credence.folder / "odd.yaml").write_text(text, encoding="utf-8")
    rows = [row.split("0.250")[0] for row in credence("query odd.yaml a=b").splitlines()[1:]]
    assert rows == ["a=b       天気     ", "          e\u0301        ", "          \\x1b[2J  ", "          =1+1     "]
    assert "a=b,'=1+1,1\n" in credence("query odd.yaml --given a=b==1+1 --format csv")
    assert "\x1b" not in credence.error("query odd.yaml --given a=b=c", 1)


def test_independent(credence):
    assert credence.json(f"independent {ICY} Holmes Watson") == {
        "d_separated": False,
        "independent": False,
        "mutual_information": approx(0.1330042753658),
        "open_path": ["Holmes", "Ice", "Watson"],
    }
    assert credence.json(f"independent {ICY} Holmes Watson --graph-only")["independent"] is None
    assert credence(f"independent {ICY} Holmes Watson --given Ice --format csv").endswith("\ntrue,true,0,\n")
    assert "--graph-only" in credence.error(f"independent {ICY} Holmes Watson --max-seconds 1e-12", 4)


def test_sets_of_variables(credence):
    assert credence.json(f"separator {ICY} Holmes Watson") == {"variables": ["Ice"]}
    assert credence.json(f"separator {ICY} Holmes Watson --given Ice") == {"variables": []}
    assert credence.json(f"separator {ICY} Holmes --of Watson Ice") == {"variables": None}
    assert credence(f"blanket {ICY} Ice --format csv") == "variable\nWatson\nHolmes\n"
