"""The library's errors. Each has the exit status that the command gives for it."""


class Error(Exception):
    """The base of everything that Credence raises on purpose."""

    exit_status = 1


class InputError(Error, ValueError):
    """A bad file, name or value."""


class UnknownName(InputError, KeyError):
    """A name between square brackets that is not there."""

    def __str__(self) -> str:
        return str(self.args[0])


class ImpossibleEvidence(Error):
    """The evidence has probability 0. The message names findings that cannot hold together."""

    exit_status = 3


class TooCostly(Error):
    """The answer would exceed `memory` or `max_seconds`. The message gives the estimate."""

    exit_status = 4


class NotConverged(TooCostly):
    """The draws do not support an approximate answer. `trace_svg` plots the variable at fault."""

    trace_svg = ""


class Cancelled(Error):
    """A `progress` function returned False. Ctrl-C raises KeyboardInterrupt, as usual."""

    exit_status = 130
