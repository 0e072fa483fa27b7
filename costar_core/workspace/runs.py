"""The record of runs in state.duckdb, and of the stage outputs that each one used."""

import json
from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields
from datetime import datetime
from pathlib import Path
from typing import Literal

from costar_core.settings import Settings
from costar_core.workspace.folder import Workspace
from costar_core.workspace.state import open_state

#: "held" is a finished run with so few relations that it waits for the user's word.
State = Literal["running", "interrupted", "failed", "held", "published"]

_TABLES = """
    CREATE TABLE IF NOT EXISTS runs (
        run_id VARCHAR, started TIMESTAMP, settings_json VARCHAR, fingerprint_json VARCHAR, guarded BOOLEAN,
        state VARCHAR, flow_run_id VARCHAR, rounds INTEGER, stop_reason VARCHAR, relations BIGINT,
        message VARCHAR, cleaned BOOLEAN);
    CREATE TABLE IF NOT EXISTS stage_outputs (run_id VARCHAR, name VARCHAR)"""


@dataclass(frozen=True)
class Run:
    """One row of `runs`."""

    run_id: str
    started: datetime  # in UTC
    settings_json: str
    fingerprint_json: str | None  # None until the downloads are in
    guarded: bool  # started by a schedule, so it won't publish far fewer relations unasked
    state: State = "running"
    flow_run_id: str | None = None
    rounds: int | None = None
    stop_reason: str | None = None
    relations: int | None = None
    message: str | None = None
    cleaned: bool = False

    @property
    def fingerprint(self) -> dict[str, str] | None:
        """The content of every input and setting that shapes the result."""
        return json.loads(self.fingerprint_json) if self.fingerprint_json else None

    @property
    def is_resumable(self) -> bool:
        return self.state != "published" and not self.cleaned

    @property
    def files(self) -> list[Path]:
        """The paths that the run's settings give it to read, downloaded ones included."""
        settings = json.loads(self.settings_json)
        return [Path(path) for name in ("dump", "text", "labels", "dictionary") for path in settings[name]]

    def settings_in(self, workspace: Workspace) -> Settings:
        """The run's settings, in a workspace that may have been moved since."""
        return Settings.model_validate(json.loads(self.settings_json) | {"workspace": workspace.root})


def list_runs(workspace: Workspace) -> list[Run]:
    """Every run, oldest first."""
    if not workspace.state.exists():
        return []
    with open_state(workspace, read_only=True) as state:
        if not state.execute("FROM duckdb_tables() WHERE table_name = 'runs'").fetchall():
            return []
        columns = ", ".join(field.name for field in fields(Run))
        return [Run(*row) for row in state.execute(f"SELECT {columns} FROM runs ORDER BY run_id").fetchall()]


def save_run(workspace: Workspace, run: Run) -> Run:
    """Adds or replaces the run's row. Only the holder of the workspace calls it."""
    with open_state(workspace) as state:
        state.execute(_TABLES)
        state.execute("UPDATE runs SET state = 'interrupted' WHERE state = 'running'")
        state.execute("DELETE FROM runs WHERE run_id = ?", [run.run_id])
        state.execute(f"INSERT INTO runs VALUES ({', '.join('?' * len(fields(Run)))})", astuple(run))
    return run


def update_run(workspace: Workspace, run_id: str, **columns: object) -> None:
    """Sets some columns of the run's row."""
    with open_state(workspace) as state:
        changes = ", ".join(f"{name} = ?" for name in columns)
        state.execute(f"UPDATE runs SET {changes} WHERE run_id = ?", [*columns.values(), run_id])


def mark_interrupted(workspace: Workspace, run_id: str) -> None:
    """Gives up on a reader within a second: whoever stops a run wants it gone, and the next run marks it."""
    with open_state(workspace, patience=1) as state:
        state.execute("UPDATE runs SET state = 'interrupted' WHERE run_id = ?", [run_id])


def discard_run(workspace: Workspace, run_id: str) -> None:
    """Forgets a run that turned out to have nothing to do."""
    with open_state(workspace) as state:
        state.execute("DELETE FROM runs WHERE run_id = ?", [run_id])


def mark_cleaned(workspace: Workspace, run_ids: list[str]) -> None:
    """Notes that these runs' files are no longer kept."""
    with open_state(workspace) as state:
        state.execute("UPDATE runs SET cleaned = true WHERE run_id IN ?", [run_ids])
        state.execute("DELETE FROM stage_outputs WHERE run_id IN ?", [run_ids])


def record_outputs(workspace: Workspace, run_id: str, outputs: Iterable[Path]) -> None:
    """Notes that a run uses these folders of the cache."""
    with open_state(workspace) as state:
        state.execute(
            "INSERT INTO stage_outputs SELECT ?, unnest(?::VARCHAR[]) EXCEPT FROM stage_outputs",
            [run_id, [output.name for output in outputs]],
        )


def outputs_of(workspace: Workspace, runs: Iterable[Run]) -> list[Path]:
    """The folders of the cache that these runs use."""
    run_ids = [run.run_id for run in runs]
    if not run_ids:
        return []
    with open_state(workspace, read_only=True) as state:
        state.execute("SELECT DISTINCT name FROM stage_outputs WHERE run_id IN ?", [run_ids])
        return [workspace.cache / name for (name,) in state.fetchall()]
