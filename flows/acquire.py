"""The flows that users start: acquire, re-acquire on a schedule, and resume."""

from dataclasses import replace
from pathlib import Path

from prefect import flow
from prefect.states import Completed, State

from costar.flows.attempts import attempt, name_flow_run, retried_run
from costar.tasks.downloads import with_downloads
from costar.tasks.progress import RunProgress, say
from costar.tasks.publishing import publish_result
from costar_core.candidates.garbage import no_cycle_collection
from costar_core.pipeline.inputs import Inputs, gather_inputs
from costar_core.settings import Settings
from costar_core.workspace.folder import Workspace
from costar_core.workspace.lock import WorkspaceBusy, hold
from costar_core.workspace.planning import choose_run, refuse_changes, resumable_run
from costar_core.workspace.publishing import is_whole
from costar_core.workspace.runs import Run


@flow(name="acquire", flow_run_name="Checking the inputs", persist_result=False)
def acquire(settings: Settings) -> State[str]:
    """Acquires is-a relations from dumps and text, and publishes them in the workspace.

    Args:
        settings: What to read, and how to learn from it. Paths are on the machine that runs the flow.
    """
    return _start(settings, guarded=False)


@flow(name="reacquire", flow_run_name="Looking for changes", persist_result=False)
def reacquire(settings: Settings) -> State[str]:
    """Acquires again if a dump, text or labels changed, but holds back a much smaller result.

    Args:
        settings: What to read, and how to learn from it. Paths are on the machine that runs the flow.
    """
    try:
        return _start(settings, guarded=True)
    except WorkspaceBusy as busy:
        name_flow_run("Skipped")
        return Completed(name="Skipped", message=str(busy))


@flow(name="resume", flow_run_name="Resuming", persist_result=False)
def resume(workspace: Path, run: str | None = None, accept: bool = False) -> State[str]:
    """Goes on from the last finished round of an unfinished run.

    Args:
        workspace: The folder for state and results.
        run: The run's id, such as 20270131-120000. The latest unfinished run when empty.
        accept: Publish a scheduled run's result even if it has far fewer relations than the last.
    """
    home = Workspace.at(workspace)
    with hold(home):
        chosen = retried_run(home) or resumable_run(home, run.strip() if run else None)
        return _go_on(home, replace(chosen, guarded=chosen.guarded and not accept), RunProgress())


def _start(settings: Settings, guarded: bool) -> State[str]:
    settings = settings.located(Path.cwd())
    workspace = Workspace.at(settings.workspace)
    with hold(workspace):
        progress = RunProgress()
        if run := retried_run(workspace):
            return _go_on(workspace, run, progress)
        inputs = gather_inputs(settings)
        if settings.wiki:  # recorded before the download, so that a broken transfer can be resumed
            return _go_on(workspace, choose_run(settings, None, guarded=guarded), progress)
        return _carry_out(settings, inputs, guarded, progress)


def _go_on(workspace: Workspace, run: Run, progress: RunProgress) -> State[str]:
    settings = run.settings_in(workspace)
    if run.fingerprint is None:
        with attempt(workspace, run):
            settings = with_downloads(settings, progress)
            inputs = gather_inputs(settings)
        return _carry_out(settings, inputs, run.guarded, progress)
    if is_whole(workspace.results / run.run_id):  # held, or stopped while publishing
        return _finish(settings, run, None, progress)
    inputs = gather_inputs(settings)
    refuse_changes(run, inputs.fingerprint)
    return _finish(settings, run, inputs, progress)


def _carry_out(settings: Settings, inputs: Inputs, guarded: bool, progress: RunProgress) -> State[str]:
    run = choose_run(settings, inputs.fingerprint, guarded=guarded)
    if run.state == "published":
        name_flow_run(f"Nothing new since {run.run_id}")
        progress.show("Nothing to do", 1)
        say(words := f"Nothing has changed since run {run.run_id}.")
        return Completed(name="Unchanged", message=words)
    return _finish(settings, run, inputs, progress)


def _finish(settings: Settings, run: Run, inputs: Inputs | None, progress: RunProgress) -> State[str]:
    workspace = Workspace.at(settings.workspace)
    with attempt(workspace, run):
        say(f"Run {run.run_id}")
        if inputs and not is_whole(workspace.results / run.run_id):
            # Imported late: a tick that finds nothing new needs none of the learning libraries.
            with no_cycle_collection():
                from costar.flows.stages import make_result

            make_result(settings, run, inputs, progress)
        publish_result(settings, run)
    progress.show("Published", 1)
    return Completed(message=f"Published run {run.run_id}.")
