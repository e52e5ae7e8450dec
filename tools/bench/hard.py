"""Time all posteriors of each UAI task in a folder (NAME.uai or NAME.uai.gz, with NAME.evid) on one thread and two."""

from pathlib import Path

from measure import name_of, networks_in, parser_for, print_header, print_row, run


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", help="only these tasks")
    parser.add_argument("--memory", default="2G")
    options = parser.parse_args()
    print_header("Task", "One thread, s", "Two, s", "Ratio", "Peak MiB")
    for task in networks_in(options.folder, "*.uai", options.names):
        evidence = task.with_name(f"{name_of(task)}.evid")
        command = [options.program, "query", task, "--evidence", evidence, "--memory", options.memory, "--threads"]
        one, two = (run([*command, count], 2) for count in "12")
        print_row(name_of(task), one.seconds, two.seconds, one.seconds / two.seconds, max(one.mib, two.mib))


if __name__ == "__main__":
    main()
