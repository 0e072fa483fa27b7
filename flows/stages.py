"""From checked inputs to a whole result folder: prepare, co-train, score, report."""

from functools import partial

from costar.flows.cotraining import cotrain
from costar.tasks.jobs import executing
from costar.tasks.progress import RunProgress
from costar.tasks.report import write_report
from costar_core.pipeline.inputs import Inputs
from costar_core.pipeline.preparation import prepare
from costar_core.pipeline.result import build_result
from costar_core.settings import Settings
from costar_core.workspace.checkpoints import load_history
from costar_core.workspace.cleaning import make_room
from costar_core.workspace.folder import Workspace
from costar_core.workspace.publishing import drafting
from costar_core.workspace.runs import Run, record_outputs, update_run


def make_result(settings: Settings, run: Run, inputs: Inputs, progress: RunProgress) -> None:
    """Fills results/<run>, reusing every finished stage and round."""
    workspace = Workspace.at(settings.workspace)
    make_room(workspace, settings.keep_results)
    with executing(settings, progress, partial(record_outputs, workspace, run.run_id)) as execute:
        prepared = prepare(inputs, settings, execute)
        last = cotrain(settings, run.run_id, prepared.problem, progress)[-1]
        update_run(workspace, run.run_id, rounds=last.iteration, stop_reason=last.stop_reason)
        with drafting(workspace, run.run_id) as draft:
            history = load_history(workspace, run.run_id)
            build_result(prepared, history, settings, execute, draft, run.run_id, progress.announced)
            write_report(workspace, run, draft, progress.seconds)
