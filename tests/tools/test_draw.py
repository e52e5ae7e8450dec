import pytest
from examples import ROOT


@pytest.mark.parametrize(("name", "start"), [("a.svg", b"<svg"), ("a.PNG", b"\x89PNG"), ("a.gv", b"digraph")])
def test_the_extension_chooses_the_format(credence, name, start):
    credence(f"draw networks/icy_road.yaml -o {name}")
    assert (credence.folder / name).read_bytes().startswith(start)


def test_a_failure_leaves_the_old_picture(credence):
    (credence.folder / "a.svg").write_text("old")
    assert "impossible" in credence.error("draw networks/asia.yaml --given Cancer=yes --given Either=no -o a.svg", 3)
    assert ".svg, .png or .dot" in credence.error("draw networks/asia.yaml -o a.pdf", 2)
    assert (credence.folder / "a.svg").read_text() == "old"


@pytest.mark.parametrize(
    ("name", "given"), [("icy_road", "--given Watson=yes"), ("asia", "--given Asia=yes --given Dyspnoea=yes")]
)
def test_the_manuals_pictures_show_todays_numbers(credence, name, given):
    def words(svg):
        return [line.split(">")[1] for line in svg.splitlines() if line.startswith("<text")]

    shown = words((ROOT / "docs" / "images" / f"{name}.svg").read_text("utf-8"))
    assert shown and shown == words(credence(f"draw networks/{name}.yaml {given}"))
