"""state.duckdb: the runs and their checkpoints, opened for one transaction at a time."""

import errno
import logging
import math
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from costar_core.database import connect
from costar_core.errors import CostarError, DiskFull
from costar_core.workspace.folder import Workspace

FORMAT_VERSION = 1

_log = logging.getLogger(__name__)
# Another process has the file, or this one has it with other options.
_HELD = ("Could not set lock", "used by another process", "different configuration")


@contextmanager
def naming_a_full_disk() -> Iterator[None]:
    """Python, Arrow and DuckDB each have their own errors for it, but all quote the system's words."""
    try:
        yield
    except (OSError, duckdb.Error) as error:
        if any(os.strerror(code) in str(error) for code in (errno.ENOSPC, errno.EDQUOT)):
            raise DiskFull from error
        raise


@contextmanager
def open_state(
    workspace: Workspace, *, read_only: bool = False, patience: float = math.inf
) -> Iterator[duckdb.DuckDBPyConnection]:
    """The state database inside one transaction, which commits when the block ends without an error.

    DuckDB lets a reader lock out a writer and the reverse, so this waits for its turn and says so,
    for at most `patience` seconds. A table's owner creates it on first use.
    """
    if not read_only:
        workspace.root.mkdir(parents=True, exist_ok=True)
        _create(workspace)
    with naming_a_full_disk(), _connect_when_free(workspace, read_only, patience) as state:
        (version,) = state.execute("SELECT version FROM format").fetchall()[0]
        if version != FORMAT_VERSION:
            raise CostarError(
                f"{workspace.state} has format {version}, and this costar reads format {FORMAT_VERSION}. "
                "Use the costar that wrote it, or another workspace."
            )
        state.begin()
        yield state
        state.commit()


def _create(workspace: Workspace) -> None:
    """Makes the file under another name, as DuckDB refuses one that a kill left without its header."""
    if workspace.state.exists():
        return
    fresh = workspace.state.with_suffix(".unfinished")
    fresh.unlink(missing_ok=True)
    with naming_a_full_disk(), connect(fresh) as state:
        state.execute("CREATE TABLE format AS SELECT ?::INTEGER AS version", [FORMAT_VERSION])
    fresh.replace(workspace.state)


def _connect_when_free(workspace: Workspace, read_only: bool, patience: float) -> duckdb.DuckDBPyConnection:
    started, told = time.monotonic(), False
    while True:
        try:
            with naming_a_full_disk():
                return connect(workspace.state, read_only=read_only)
        except (duckdb.IOException, duckdb.ConnectionException) as error:
            if not any(sign in str(error) for sign in _HELD):
                raise CostarError(
                    f"{workspace.state} can't be opened: {error}\nIf it is damaged, delete it: published "
                    "results stay, and only unfinished runs start again."
                ) from error
        if time.monotonic() - started > patience:
            raise CostarError(f"Another program has {workspace.state} open.")
        if not told and time.monotonic() - started > 2:
            _log.warning("Waiting for another program to close %s.", workspace.state)
            told = True
        time.sleep(0.05)
