"""The same tasks on a real Dask scheduler, with worker processes on loopback."""

import socket

import pytest
from distributed import LocalCluster
from finished_runs import corpus, demo
from processes import Command, relations, wait_for

from costar_core.errors import InputError
from costar_core.settings import Settings

WORKER = (
    "-m",
    "distributed.cli.dask_worker",
    "--nthreads=1",
    "--no-nanny",
    "--no-dashboard",
    "--host=127.0.0.1",
)


def test_a_cluster_gives_the_local_relations_although_a_worker_is_killed_in_a_task(tmp_path):
    finished = demo("ja")
    workspace = finished.copy(tmp_path / "workspace")
    dump, text = corpus(finished)
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster:
        address = cluster.scheduler_address
        options = ("--workspace", workspace, "--dump", dump, "--text", text, "--dask-scheduler", address)
        with Command(address, program=WORKER) as doomed, Command("acquire", *options) as run:
            run.wait_for(r": \d+ tasks?")
            wait_for(lambda: any(workspace.glob("cache/unfinished-*")), "a task under way", pause=0.005)
            doomed.kill_all()
            assert "published" not in run.output
            with Command(address, program=WORKER):
                run.wait_for("Round 0")
                assert not run.workers()
                run.finish()
    assert relations(workspace) == finished.relations


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PREFECT_HOME", str(tmp_path))
    monkeypatch.setenv("DO_NOT_TRACK", "1")
    from costar.tasks import jobs

    monkeypatch.setattr(jobs, "_SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as unanswering:
        unanswering.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unanswering.getsockname()[1]}"
        refusal = pytest.raises(InputError, match=f"No Dask scheduler answers at {address}")
        with refusal, jobs._task_runner(Settings(dask_scheduler=address)):
            pass
