from pytest import approx

COIN = "query networks/beta_binomial.yaml"


def test_json_and_csv_keep_every_bin_and_people_get_a_summary(credence):
    answer = credence.json(f"{COIN} --given heads=7")
    assert len(answer["marginals"]["theta"]) == 500
    assert answer["summaries"]["theta"]["median"] == approx(0.615313, abs=1e-4)
    assert "next" not in answer["summaries"]
    assert len(credence(f"{COIN} theta --format csv").splitlines()) == 501
    assert len(credence(f"{COIN} theta").splitlines()) == 2


def test_an_observed_or_named_bin_is_shown_as_itself(credence):
    assert "0.3..0.302" in credence(f"{COIN} theta --given theta=0.3").splitlines()[1]
    assert "0.3..0.302" in credence(f"{COIN} theta=0.3").splitlines()[1]


def test_quantiles_ranges_and_expressions(credence):
    answer = credence.json(f"{COIN} heads --quantile 0.5 --between ..4 --between 5..5 --expect 'heads * theta'")
    summary = answer["summaries"]["heads"]
    below, middle = (entry["probability"] for entry in summary["ranges"])
    assert summary["quantiles"] == {"0.5": 5}
    assert 2 * below + middle == approx(1)
    assert answer["expectations"]["heads * theta"]["mean"] == approx(10 * 20 / 72, abs=1e-4)


def test_errors(credence):
    assert "next is not numeric" in credence.error(f"{COIN} next --summary", 1)
    assert "no variable is numeric" in credence.error("query networks/asia.yaml --summary", 1)
    assert "from 0 to 1" in credence.error(f"{COIN} --quantile 95", 2)
    assert "--expect" in credence.error(f"{COIN} --joint --expect theta", 2)
