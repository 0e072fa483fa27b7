"""Running a flow from a command or a script, with a Prefect server that needs no setting up."""

import gc
import json
import logging
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

from costar.deployments.server import prefect_server
from costar.tasks.workers import worker_pool
from costar_core.errors import CostarError, InputError
from costar_core.settings import Settings
from costar_core.settings_file import load_settings
from costar_core.workspace.folder import Workspace
from costar_core.workspace.lock import hold

_PIPELINE = ("costar_core.pipeline.result", "costar_core.workspace.checkpoints")
_SECONDS_TO_EXIT = 2


@contextmanager
def flow_session(settings: Settings, *modules: str, holder: str = "a run") -> Iterator[None]:
    """Holds the workspace and gives this process workers and a Prefect server. Call a flow inside it.

    `modules` are the core's that the jobs need, which are imported while the server starts and before the
    workers do. Prefect must not have been imported yet.
    """
    # Prefect's log goes to the server. The terminal gets our own progress, and one message for a failure.
    os.environ.setdefault("PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL", "CRITICAL")
    os.environ.setdefault("PREFECT_INTERNAL_LOGGING_LEVEL", "CRITICAL")
    logging.raiseExceptions = False  # or each log line that can't be sent is complained of
    workspace = Workspace.at(settings.workspace)
    with hold(workspace, holder), prefect_server(workspace) as server, ExitStack() as workers:
        with _importing():
            for module in modules:
                import_module(module)
            _start_numba()
        if not settings.dask_scheduler:
            workers.enter_context(worker_pool(settings.worker_count))
        with _importing():
            import_module("costar.flows.stages")
        server.wait_until_ready()
        with server.explaining_failures():
            try:
                yield
            except BaseException:
                if server.has_stopped() or not _send_last_events():
                    _cut_the_exit_short()
                raise
            _send_last_events()


@contextmanager
def _importing() -> Iterator[None]:
    """Imports make no garbage, and looking for it slows them by a third."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _start_numba() -> None:
    """What each process would otherwise do before its first compiled call."""
    from numba.core.registry import cpu_target

    cpu_target.target_context.refresh()


def _send_last_events() -> bool:
    """Whether all arrived. Prefect sends logs and task states late, and the server is about to stop."""
    from prefect.events.worker import EventsWorker
    from prefect.logging.handlers import APILogWorker

    drained: list[Any] = [each.drain_all(timeout=10, at_exit=False) for each in (APILogWorker, EventsWorker)]
    return not any(unfinished for _, unfinished in drained)


def _cut_the_exit_short() -> None:
    """At exit, Prefect would try each unsent event on a dead server for 8 s, with no way to stop it."""
    timer = threading.Timer(_SECONDS_TO_EXIT, os._exit, [1])
    timer.daemon = True
    timer.start()


def acquire(settings: Settings) -> Path:
    """Runs the acquire flow in this process, unless nothing has changed. Returns the result's folder."""
    from costar_core.pipeline.inputs import gather_inputs
    from costar_core.workspace.planning import choose_run

    workspace = Workspace.at(settings.workspace)
    with hold(workspace):
        # Bad input is refused, and the run is on record, before the seconds that Prefect takes to start.
        fingerprint = gather_inputs(settings).fingerprint
        run = choose_run(settings, None if settings.wiki else fingerprint)
        if run.state == "published":
            print(f"Nothing has changed since run {run.run_id}.", file=sys.stderr)
            return workspace.latest()
        with flow_session(settings, *_PIPELINE, holder=f"run {run.run_id}"):
            from costar.flows.acquire import acquire as acquire_flow

            acquire_flow(settings)
        return workspace.latest()


def resume(workspace: Workspace, run_id: str | None, accept: bool, changes: dict[str, Any]) -> Path:
    """Runs the resume flow in this process. `changes` are settings that don't shape the result."""
    from costar_core.pipeline.inputs import gather_inputs
    from costar_core.workspace.planning import refuse_changes, resumable_run
    from costar_core.workspace.publishing import is_whole
    from costar_core.workspace.runs import update_run

    run_id = resumable_run(workspace, run_id).run_id  # before the lock makes a folder of a mistyped path
    with hold(workspace):
        run = resumable_run(workspace, run_id)
        settings = load_settings(**run.settings_in(workspace).model_dump() | changes)
        if run.fingerprint and not is_whole(workspace.results / run_id):
            refuse_changes(run, gather_inputs(settings).fingerprint)
        update_run(workspace, run_id, settings_json=settings.model_dump_json())
        with flow_session(settings, *_PIPELINE, holder=f"run {run_id}"):
            from costar.flows.acquire import resume as resume_flow

            resume_flow(workspace.root, run_id, accept)
        return workspace.latest()


def acquire_in_subprocess(settings: Settings) -> Path:
    """As `acquire`, but safe in any script or notebook.

    Workers would import the caller's script again, and Prefect takes its settings from the environment
    once and for all, so the flow gets a process of its own.
    """
    command = [sys.executable, "-P", "-m", __name__]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            answer, _ = process.communicate(settings.located(Path.cwd()).model_dump_json().encode())
        except BaseException:
            process.terminate()
            raise
    if not answer.strip():
        raise CostarError(f"The run ended with exit code {process.returncode}. `costar resume` goes on.")
    kind, words = json.loads(answer.splitlines()[-1])
    if kind == "result":
        return Path(words)
    raise InputError(words) if kind == "bad input" else CostarError(words)


def _answer_parent() -> None:
    try:
        answer = "result", str(acquire(Settings.model_validate_json(sys.stdin.buffer.read())))
    except (CostarError, OSError) as error:
        answer = "bad input" if isinstance(error, InputError) else "failure", str(error)
    except KeyboardInterrupt:
        sys.exit(130)
    print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    _answer_parent()
