"""The failures that users see as a message, without a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager


class CostarError(Exception):
    """A failure whose message says what happened, why, and what to do next."""


class InputError(CostarError):
    """A mistake in the user's files or settings. The command line exits with 2."""


class DiskFull(CostarError):
    """No room is left for the workspace."""

    def __str__(self) -> str:
        return (
            "The disk is full. Free some of it, for instance with `costar clean --keep-results 1`, "
            "and go on with `costar resume`."
        )


@contextmanager
def passing_on_ctrl_c() -> Iterator[None]:
    """DuckDB turns a Ctrl-C during a query into an error, which would count as a failure."""
    try:
        yield
    except RuntimeError as error:
        if str(error) == "Query interrupted":
            raise KeyboardInterrupt from error
        raise
