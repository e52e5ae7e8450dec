"""learn, sample, and the modes of query that draw random numbers."""

import pytest

RECOVERY = "networks/recovery.yaml networks/recovery_cases.csv"


def test_two_files_in_turn_give_what_both_give_at_once(credence):
    credence.shell("f=networks/recovery_cases.csv; head -50 $f > a.csv; (head -1 $f; tail -n +51 $f) > b.csv")
    first = credence.json("learn networks/recovery.yaml a.csv -o turn.yaml")
    second = credence.json("learn turn.yaml b.csv -o turn.yaml")
    both = credence.json(f"learn {RECOVERY} -o once.yaml")
    assert (credence.folder / "turn.yaml").read_text() == (credence.folder / "once.yaml").read_text()
    key = "log10_marginal_likelihood"
    assert first[key] + second[key] == pytest.approx(both[key])


def test_maximum_likelihood_recovers_the_network_sampled(credence):
    credence.shell(
        "credence sample networks/icy_road.yaml -n 50000 --missing 0.3"
        " | credence learn networks/icy_road.yaml - --maximum-likelihood -o - > back.yaml"
    )
    question = "Ice --given Watson=yes"
    truth = credence.json(f"query networks/icy_road.yaml {question}")["marginals"]["Ice"]
    assert credence.json(f"query back.yaml {question}")["marginals"]["Ice"] == pytest.approx(truth, abs=0.01)


def test_an_impossible_case_is_named_by_line_and_nothing_is_saved(credence):
    (credence.folder / "bad.csv").write_text("Cancer,Tuberculosis,Either\nno,no,no\n\nyes,no,no\n")
    message = credence.error("learn networks/asia.yaml bad.csv --strength 5 -o out.yaml", 3)
    assert message.startswith("bad.csv:4: the case is impossible: Either=no cannot occur with")
    assert not list(credence.folder.glob("*out.yaml*"))


def test_a_refusal_still_draws_its_trace(credence):
    (credence.folder / "sticky.yaml").write_text("""variables:
      A: {states: [a, b], table: [0.5, 0.5]}
      B: {states: [a, b], parents: [A], table: [[1, 1e-9], [1e-9, 1]]}""")
    message = credence.error("query sticky.yaml --likelihood B=2,1 --method gibbs --single-site --trace t.svg", 4)
    assert "the chains disagree about A" in message
    assert "<svg" in (credence.folder / "t.svg").read_text()


def test_sample_writes_each_column_once(credence):
    assert credence("sample networks/icy_road.yaml Holmes ice Holmes -n 1 --do Ice=no --given Holmes=no") == (
        "Holmes,Ice\nno,no\n"
    )


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (f"learn {RECOVERY}", 2, "-o learned.yaml"),
        (f"learn {RECOVERY} -o x.yaml --strength 0", 2, "above 0"),
        (f"learn {RECOVERY} -o x.yaml --method em --draws 100", 2, "--draws needs --method gibbs"),
        ("query networks/recovery.yaml --seed 2", 2, "--seed needs --interval or --method"),
        ("query networks/recovery.yaml --interval 95", 2, "such as 0.95"),
        ("query networks/asia.yaml --interval 0.95", 1, "needs a network with counts"),
        ("sample networks/asia.yaml --given Cancer=yes --given Either=no", 3, "impossible"),
    ],
)
def test_errors(credence, arguments, status, words):
    assert words in credence.error(arguments, status)
