"""What all commands share: the command line, exit statuses, output files and completion."""

import json
import shutil

import pytest

ICY = "networks/icy_road.yaml"


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("", 2, "Usage: credence COMMAND"),
        ("qeury", 2, "there is no command 'qeury'; did you mean 'query'?"),
        ("query", 2, "NET is missing"),
        (f"query {ICY} --givn Ice=yes", 2, "query has no option --givn; did you mean '--given'?"),
        (f"query {ICY} --given", 2, "--given needs a value: --given X=x"),
        (f"query {ICY} --joint=3", 2, "--joint takes no value"),
        (f"query {ICY} --format jsn", 2, "did you mean 'json'?"),
        (f"query {ICY} --format csv --format json", 2, "--format is given 2 times"),
        (f"query {ICY} --threads 0", 2, "--threads: found '0'; expected a whole number, 1 or more"),
        (f"query {ICY} --memory lots", 2, "expected a size such as 500M or 2G"),
        (f"query {ICY} --max-seconds nan", 2, "expected a number above 0, or inf"),
        (f"query {ICY} --joint --working", 2, "--joint and --working do not go together"),
        (f"query {ICY} --given Ice", 2, "as in --given Ice=yes, or --joint"),
        (f"query {ICY} --not Ice", 2, "--not: found 'Ice'; expected X=x"),
        (f"convert {ICY} a.yaml b.yaml", 2, "'b.yaml' is one argument too many"),
        (f"independent {ICY} Ice", 2, "expected two variables"),
        ("query absent.yaml", 1, "absent.yaml: cannot read the file"),
        (f"query {ICY} Wattson", 1, "did you mean 'Watson'?"),
        (f"query {ICY} Ice=maybe", 1, "its states are yes, no"),
        (f"query {ICY} --likelihood Ice=1,x", 1, "found 'x'; expected a number"),
        (f"query {ICY} -o absent/out.txt", 1, "absent/out.txt: cannot write the file"),
        (f"query {ICY} > /dev/full", 1, "cannot write to standard output: No space left"),
        (f"query {ICY} --given Ice=yes --not Ice=yes", 3, "impossible"),
        ("query networks/asia.yaml --max-seconds 1e-12", 4, "--max-seconds"),
    ],
)
def test_a_fault_has_a_status_and_a_message(credence, arguments, status, message):
    assert message in credence.error(arguments, status)


def test_help_and_version(credence):
    assert credence("help query") == credence("query -h") == credence("query --nonsense --help")
    assert credence("--version").startswith("credence 0.")


def test_logs_only_when_asked(credence):
    assert credence.shell(f"credence query {ICY} --memory 1.5GiB --max-seconds inf").stderr == ""
    assert "plan" in credence.shell(f"credence query {ICY} -vv").stderr


def test_the_output_file_names_the_format_and_survives_a_failure(credence):
    assert credence(f"query {ICY} Ice -o out.json") == ""
    credence.error(f"query {ICY} --given Ice=yes --given Ice=no -o out.json", 3)
    assert json.loads((credence.folder / "out.json").read_text())["marginals"]["Ice"]["yes"] == pytest.approx(0.7)


def test_check_lists_every_problem(credence):
    (credence.folder / "bad.yaml").write_text(
        "variables:\n  A: {states: [x, y], table: [0.5, 0.4]}\n  B: {states: [x, y], table: [-1, 2]}\n"
    )
    assert [line.split(" ")[0] for line in credence.error("check bad.yaml", 1).splitlines()] == [
        "bad.yaml:2:",
        "bad.yaml:3:",
    ]


def test_check_gives_size_and_cost(credence):
    answer = credence.json("check networks/asia.yaml")
    assert (answer["variables"], answer["arcs"], answer["entries"], answer["cost"]["affordable"]) == (8, 8, 36, True)
    assert "query would refuse it" in credence("check networks/asia.yaml --max-seconds 1e-12")


def test_convert_keeps_the_answers(credence):
    credence("convert networks/asia.yaml asia.bif.gz")
    assert credence.json("query asia.bif.gz") == credence.json("query networks/asia.yaml")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("indep", ["independent"]), ("query x --likel", ["--likelihood"]), ("query x --format j", ["json"])],
)
def test_completion(credence, typed, offered):
    words = f"COMP_WORDS=(credence {typed}); COMP_CWORD={len(typed.split())}"
    script = f'source <(credence completion bash); {words}; _credence; echo "${{COMPREPLY[@]}}"'
    assert credence.shell(script).stdout.split() == offered
    if not shutil.which("fish"):
        pytest.skip("fish is not installed")
    lines = credence.shell(
        f"fish --no-config -c 'credence completion fish | source; complete -C \"credence {typed}\"'"
    ).stdout
    assert [line.split("\t")[0] for line in lines.splitlines()] == offered


@pytest.mark.skipif(not shutil.which("zsh"), reason="zsh is not installed")
def test_zsh_completion_offers_the_options_of_the_command(credence):
    stubs = "compdef() { : }; _arguments() { print -l -- $@ }"
    script = f"{stubs}; source <(credence completion zsh); words=(credence batch --k); CURRENT=3; _credence"
    assert "*--keep[Copy a column to the output]:value: \n" in credence.shell(f"zsh -f -c '{script}'").stdout
