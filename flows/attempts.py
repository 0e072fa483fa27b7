"""One attempt at a run: it holds the workspace under the run's name, and records how it ended."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

import duckdb
from prefect.context import FlowRunContext

from costar.tasks.progress import saying_warnings
from costar_core.errors import CostarError, passing_on_ctrl_c
from costar_core.workspace.folder import Workspace
from costar_core.workspace.lock import hold
from costar_core.workspace.publishing import ResultHeld
from costar_core.workspace.runs import Run, State, list_runs, mark_interrupted, save_run, update_run
from costar_core.workspace.state import naming_a_full_disk

_UNRECORDED = (duckdb.Error, OSError, CostarError)  # a full disk must not hide the first error


def name_flow_run(name: str) -> str:
    """Names the current flow run in the UI, and returns its id."""
    context = FlowRunContext.get()
    assert context and context.flow_run
    context.client.set_flow_run_name(context.flow_run.id, name)
    return str(context.flow_run.id)


def retried_run(workspace: Workspace) -> Run | None:
    """The unfinished run that this flow run began, if it is back through Retry."""
    context = FlowRunContext.get()
    assert context and context.flow_run
    ours = str(context.flow_run.id)
    return next((run for run in list_runs(workspace) if run.flow_run_id == ours and run.is_resumable), None)


@contextmanager
def attempt(workspace: Workspace, run: Run) -> Iterator[None]:
    with hold(workspace, f"run {run.run_id}"), saying_warnings():
        flow_run_id = name_flow_run(f"Run {run.run_id}")
        save_run(workspace, replace(run, state="running", flow_run_id=flow_run_id, message=None))
        try:
            with naming_a_full_disk(), passing_on_ctrl_c():
                yield
        except Exception as error:
            explained = _explained(error)
            state: State = "held" if isinstance(error, ResultHeld) else "failed"
            message = (str(explained or error) or repr(error)).splitlines()[0]
            with suppress(*_UNRECORDED):
                update_run(workspace, run.run_id, state=state, message=message)
            if explained:
                raise explained from error
            raise
        except BaseException:
            with suppress(*_UNRECORDED):
                mark_interrupted(workspace, run.run_id)
            raise


def _explained(error: Exception) -> CostarError | None:
    """A failure of the machine and not of costar, as a message with the next step."""
    if isinstance(error, MemoryError | duckdb.OutOfMemoryException):
        return CostarError("The run ran out of memory. Go on with `costar resume --workers 1 --memory-gb N`.")
    if isinstance(error, OSError | duckdb.IOException):
        return CostarError(f"{error}. Put that right, and go on with `costar resume`.")
    return None
