"""Planning, publishing and cleaning together, on runs with tiny results."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from costar.cli.main import main
from costar_core.errors import CostarError, InputError
from costar_core.settings import Settings
from costar_core.workspace.cache import plan
from costar_core.workspace.cleaning import downloads
from costar_core.workspace.folder import Workspace
from costar_core.workspace.lock import WorkspaceBusy, hold, is_held
from costar_core.workspace.planning import choose_run, refuse_changes, resumable_run
from costar_core.workspace.publishing import (
    ResultHeld,
    drafting,
    previous_result,
    publish,
    refuse_shrinking,
    result_folders,
)
from costar_core.workspace.runs import list_runs, record_outputs, update_run
from costar_core.workspace.state import open_state


@pytest.fixture
def workspace(tmp_path):
    return Workspace.at(tmp_path / "作業 folder")


def stage(folder, content):
    (folder / "part").write_text(content)
    return {}


def begin(workspace, content, guarded=False, **settings):
    return choose_run(Settings(workspace=workspace.root, **settings), {"a.txt": content}, guarded=guarded)


def finish(workspace, content, relations=10, published=True, **settings):
    run = begin(workspace, content, **settings)
    record_outputs(
        workspace, run.run_id, [plan(workspace.cache, "", stage, each).run() for each in (content, "all")]
    )
    with drafting(workspace, run.run_id) as draft:
        (draft / "models").mkdir()
        (draft / "models/layout").write_text(content)
        (draft / "relations.duckdb").write_text(content)
        (draft / "summary.json").write_text(json.dumps({"relations": relations}))
    if published:
        publish(workspace, workspace.results / run.run_id)
        update_run(workspace, run.run_id, state="published")
    return workspace.results / run.run_id


def test_the_same_inputs_find_their_run_and_others_start_a_new_one(workspace):
    first = finish(workspace, "one")
    assert (begin(workspace, "one").run_id, begin(workspace, "one").state) == (first.name, "published")
    second = begin(workspace, "two")
    assert second.run_id > first.name
    assert begin(workspace, "two").run_id == resumable_run(workspace).run_id == second.run_id
    with pytest.raises(InputError, match=r"a\.txt changed, b\.txt was added"):
        refuse_changes(second, {"a.txt": "three", "b.txt": ""})
    with pytest.raises(InputError, match="is finished"):
        resumable_run(workspace, first.name)


def test_a_deleted_stage_file_is_made_again_but_not_for_a_schedule(workspace):
    finish(workspace, "one")
    next(workspace.cache.glob("*/part")).unlink()
    assert begin(workspace, "one", guarded=True).state == "published"
    assert begin(workspace, "one").state == "running"


def test_a_download_that_brings_nothing_new_leaves_no_run(workspace):
    first = finish(workspace, "one")
    choose_run(Settings(workspace=workspace.root, wiki=["jawiki"]), None)
    assert resumable_run(workspace).fingerprint is None
    begin(workspace, "one")
    assert [run.run_id for run in list_runs(workspace)] == [first.name]


def test_a_failure_while_drafting_or_copying_leaves_the_last_result(workspace, monkeypatch):
    first = finish(workspace, "one")
    with pytest.raises(KeyboardInterrupt), drafting(workspace, "20990101-000000"):
        raise KeyboardInterrupt
    second = finish(workspace, "two", published=False)

    def full_disk(descriptor):
        raise OSError("No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(os, "fsync", full_disk)
        publish(workspace, second)
    assert (workspace.latest(), workspace.relations.read_text()) == (first, "one")
    publish(workspace, second)
    assert (workspace.latest(), workspace.relations.read_text()) == (second, "two")
    assert (result_folders(workspace), previous_result(second)) == ([first, second], first)


def test_only_a_result_below_the_share_is_held(workspace):
    finish(workspace, "one", relations=10)
    refuse_shrinking(workspace, finish(workspace, "two", relations=5, published=False), 0.5)
    small = finish(workspace, "three", relations=4, published=False)
    with pytest.raises(
        ResultHeld, match=f"4 relations .* 50% of the 10 .*costar resume {small.name} --accept"
    ):
        refuse_shrinking(workspace, small, 0.5)


def test_clean_keeps_three_results_what_they_use_and_all_that_the_user_made(workspace, capsys):
    dumps = [downloads(workspace) / f"jawiki/2027-0{month}-01/jawiki-p1p9.xml.bz2" for month in range(1, 6)]
    results = []
    for dump in dumps:
        dump.parent.mkdir(parents=True)
        dump.write_text("dump")
        results.append(finish(workspace, str(dump), dump=[dump]))
    mine = [
        workspace.labels,
        results[0] / "export.tsv",
        workspace.results / "notes.txt",
        workspace.cache / "notes.txt",
        dumps[0].with_name("notes.txt"),
    ]
    for path in mine:
        path.write_text("mine")
    (workspace.cache / "unfinished-killed").mkdir()
    with open_state(workspace) as state:
        state.execute("CREATE TABLE training_instances AS SELECT run_id FROM runs")
    before = set(workspace.root.rglob("*"))

    assert main(["clean", "--dry-run", "--workspace", str(workspace.root)]) == 0
    assert set(workspace.root.rglob("*")) >= before
    assert f"results/{results[1].name}" in capsys.readouterr().out

    assert main(["clean", "--workspace", str(workspace.root)]) == 0
    assert result_folders(workspace) == results[2:]
    assert list(results[0].iterdir()) == [results[0] / "export.tsv"]
    assert not results[1].exists()
    assert [dump.exists() for dump in dumps] == [False, False, True, True, True]
    assert {path.read_text() for path in workspace.cache.glob("*/part")} == {*map(str, dumps[2:]), "all"}
    assert not (workspace.cache / "unfinished-killed").exists()
    assert all(path.read_text() == "mine" for path in mine)
    with open_state(workspace, read_only=True) as state:
        assert sorted(state.execute("FROM training_instances").fetchall()) == [
            (each.name,) for each in results[2:]
        ]

    capsys.readouterr()
    main(["runs", "--workspace", str(workspace.root)])
    rows = [line.split("\t") for line in capsys.readouterr().out.splitlines()[1:]]
    assert [row[6] for row in (rows[0], rows[-1])] == ["cleaned", "latest"]


def holder(workspace, opening):
    """A process that enters a block and stays there."""
    code = (
        "import sys\nfrom costar_core.workspace.lock import *\nfrom costar_core.workspace.state import *\n"
        f"workspace = Workspace.at(sys.argv[1])\nwith {opening}:\n    print(flush=True); sys.stdin.read()"
    )
    process = subprocess.Popen(
        [sys.executable, "-c", code, workspace.root], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    process.stdout.readline()
    return process


def test_a_second_run_is_told_who_holds_the_workspace_and_the_lock_dies_with_its_process(workspace):
    with holder(workspace, "hold(workspace, 'run 7')") as process:
        assert is_held(workspace)
        with pytest.raises(WorkspaceBusy, match=rf"run 7 \(process {process.pid}\)"), hold(workspace):
            pass
        process.kill()
    assert not is_held(workspace)


def test_a_run_waits_for_a_reader_of_the_state_and_says_so(workspace, monkeypatch):
    begin(workspace, "one")
    with holder(workspace, "open_state(workspace, read_only=True)") as reader:
        monkeypatch.setattr("costar_core.workspace.state._log.warning", lambda *words: reader.stdin.close())
        begin(workspace, "two")
        assert reader.stdin.closed
    assert [run.state for run in list_runs(workspace)] == ["interrupted", "running"]


def test_a_state_of_another_format_or_a_file_for_a_workspace_is_refused(workspace):
    with open_state(workspace) as state:
        state.execute("UPDATE format SET version = 99")
    with pytest.raises(CostarError, match="has format 99"):
        list_runs(workspace)
    with pytest.raises(InputError, match="can't be the workspace"), hold(Workspace(Path(__file__))):
        pass


def test_waiting_for_a_reader_of_the_state_can_be_limited(tmp_path):
    workspace = Workspace.at(tmp_path)
    with open_state(workspace):
        pass
    refusal = pytest.raises(CostarError, match="Another program has")
    with open_state(workspace, read_only=True), refusal, open_state(workspace, patience=0):
        pass
