import csv
import io
from xml.etree import ElementTree

import pytest
from pytest import approx

COIN = "estimate --successes 8 --trials 10"


def test_json_has_every_answer(credence):
    answer = credence.json(
        f"{COIN} --model 'U=beta(1, 1)' --model 'F=point(1/2)' --weight F=2 --test 0.5 --range 0.5.."
    )
    uniform = answer["models"]["U"]
    assert uniform["interval"] == approx([0.4822441476, 0.9397822658])
    assert uniform["range_probability"] == approx(1981 / 2048)
    assert uniform["prior"]["range_probability"] == approx(0.5)
    assert uniform["savage_dickey"] == approx(495 / 1024) == answer["bayes_factors"]["F"]["U"]
    assert uniform["posterior_probability"] == approx(1024 / (1024 + 2 * 495))


def test_what_is_out_of_range_is_null_beside_its_logarithm(credence):
    models = "--model 'U=beta(1, 1)' --model 'F=point(0.5)' --model 'Z=point(0)'"
    answer = credence.json(f"estimate --successes 6e5 --trials 1e6 {models}")
    assert answer["bayes_factors"]["U"] == {"F": None, "Z": None}
    assert answer["bayes_factors"]["F"]["U"] is None and answer["bayes_factors"]["Z"]["U"] == 0
    assert answer["log10_bayes_factors"]["F"]["U"] == approx(-8741.831620589133)
    assert answer["models"]["Z"]["mean"] is None


def test_a_column_gives_what_its_counts_give(credence):
    (credence.folder / "tosses.csv").write_text("day,side\n" + "1,up\n" * 8 + "2,down\n" * 2)
    assert credence.json("estimate --data tosses.csv --column side --success up") == credence.json(COIN)


def test_csv_has_a_row_per_model_or_per_step(credence):
    (row,) = csv.DictReader(io.StringIO(credence(f"{COIN} --format csv")))
    assert (row["posterior"], float(row["mean"])) == ("beta(9, 3)", 0.75)
    steps = csv.DictReader(io.StringIO(credence("estimate --outcomes HT --sequential --format csv")))
    assert [float(step["mean"]) for step in steps] == approx([1 / 2, 2 / 3, 1 / 2])


@pytest.mark.parametrize("kind", ["posterior", "likelihood", "prediction", "sequence"])
def test_plots_are_well_formed_whatever_the_name(credence, kind):
    credence(f"estimate --outcomes HHT --model $'<a> & \\xff\\x01=beta(2, 2)' --plot {kind}=plot.svg --format json")
    assert "<a> & " in "".join(ElementTree.parse(credence.folder / "plot.svg").getroot().itertext())


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("estimate --trials 10", 2, "give the data"),
        (f"{COIN} --outcomes HT", 2, "--outcomes"),
        (f"{COIN} --plot prior=a.svg", 2, "expected posterior, likelihood"),
        (f"{COIN} --weight Fair=2", 2, "a model's name"),
        (f"{COIN} --model 'B=dbeta(1, 1)'", 1, "write beta(a, b)"),
        (f"{COIN} --model 'Z=point(0)'", 3, "impossible"),
    ],
)
def test_errors(credence, arguments, status, words):
    assert words in credence.error(arguments, status)
