"""The commands that run flows, as real processes on the demo's corpus."""

import json
import signal
import stat

import httpx
import lxml.html
import pytest
from finished_runs import corpus, demo
from processes import (
    Command,
    costar,
    relations,
    rows,
    rows_of_sqlite,
    stalled_in_a_round,
    wait_for,
    wait_until_gone,
)

from costar.cli.main import main
from costar_core.workspace.folder import Workspace
from costar_core.workspace.runs import list_runs

BOTH = ("--language", "ja", "--language", "en")


def prefect_rows(workspace, query):
    return rows_of_sqlite(workspace / "prefect/prefect.db", query)


def test_the_demo_publishes_relations_a_report_and_a_summary():
    finished = demo("ja")
    (run,) = list_runs(Workspace.at(finished.workspace))
    assert ("柴犬", "犬") in rows(
        finished.workspace / "relations.duckdb", "SELECT hyponym, hypernym FROM relations"
    )
    assert (run.state, run.relations) == ("published", len(finished.relations))
    for words in (
        "\nRead\n",
        "\nSkipped\n",
        f"stopped after round {run.rounds}",
        str(finished.workspace / "relations.duckdb"),
    ):
        assert words in finished.output

    report = lxml.html.parse(str(finished.workspace / "results" / run.run_id / "report.html"))
    sections = set(report.xpath("//h2/@id"))
    assert sections >= {"summary", "counts", "rounds", "relations", "changes"}
    assert report.xpath("count(//svg//circle)") >= 3 * (run.rounds + 1)
    artifacts = prefect_rows(finished.workspace, "SELECT key FROM artifact")
    assert {key for (key,) in artifacts} == {*sections, "progress"}
    names = prefect_rows(finished.workspace, "SELECT name FROM flow_run WHERE state_type = 'COMPLETED'")
    assert {name for (name,) in names} == {
        f"Run {run.run_id}",
        *(f"Round {n}" for n in range(run.rounds + 1)),
    }
    assert prefect_rows(finished.workspace, "SELECT DISTINCT state_name FROM task_run") == [("Completed",)]


def test_an_unchanged_run_starts_no_server_and_adds_no_run():
    finished = demo("ja")
    dump, text = corpus(finished)
    log = (finished.workspace / "prefect/server.log").stat().st_mtime_ns
    output = costar(
        "acquire", "--workspace", finished.workspace, "--dump", dump, "--text", text, "--workers", 1
    )
    assert "Nothing has changed" in output
    assert len(list_runs(Workspace.at(finished.workspace))) == 1
    assert (finished.workspace / "prefect/server.log").stat().st_mtime_ns == log


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["acquire"], "nothing to read"),
        (["acquire", "--dump", "nowhere.xml"], "nowhere.xml"),
        (["acquire", "--dump", __file__], "test_acquire.py"),
        (["acquire", "--wiki", "jawiki", "--labels", "nowhere.tsv"], "nowhere.tsv"),
        (["acquire", "--text", __file__, "--precision", "2"], "precision can't be '2'"),
        (["resume"], "has no unfinished run"),
        (["clean"], "has no runs"),
    ],
)
def test_bad_input_is_refused_before_prefect_starts(tmp_path, capsys, words, message):
    assert main([*words, "--workspace", str(tmp_path)]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "prefect").exists()
    assert not list_runs(Workspace.at(tmp_path))


def test_a_two_language_run_killed_in_a_round_resumes_to_the_same_relations(tmp_path):
    finished = demo("ja", "en")
    workspace = finished.copy(tmp_path / "workspace")
    with Command("demo", "--workspace", workspace, *BOTH, "--workers", 1) as command:
        run_id = command.wait_for(r"Run (\S+)\n")[1]
        with stalled_in_a_round(command, workspace) as rounds_done:
            assert f"in use by run {run_id}" in costar("clean", "--workspace", workspace, code=1)
            check_the_server_is_private(command, workspace)
            helpers = command.descendants()
            command.process.kill()
            wait_until_gone(helpers)
    assert "interrupted" in costar("runs", "--workspace", workspace)
    assert not (workspace / "relations.duckdb").exists()

    text = workspace / "demo-corpus/en-demo-text.txt"
    original = text.read_bytes()
    text.write_bytes(original + b"More.\n")
    assert f"{text} changed" in costar("resume", "--workspace", workspace, code=2)
    text.write_bytes(original)

    output = costar("resume", "--workspace", workspace)
    assert [f"Round {n}:" in output for n in range(rounds_done + 1)] == [False] * rounds_done + [True]
    assert relations(workspace) == finished.relations
    assert {row[0] for row in finished.relations} == {"ja", "en"}
    rounds = "SELECT iteration, sigma FROM iterations ORDER BY ALL"
    assert rows(workspace / "state.duckdb", rounds) == rows(finished.workspace / "state.duckdb", rounds)
    assert prefect_rows(workspace, "SELECT count(*) FROM task_run WHERE state_name = 'Cached'")[0][0] > 0


def check_the_server_is_private(command, workspace):
    (server,) = command.descendants("server_process")
    (address,) = [each.laddr for each in server.net_connections() if each.status == "LISTEN"]
    assert address.ip == "127.0.0.1"
    answer = httpx.post(f"http://127.0.0.1:{address.port}/api/flows/", json={"name": "x"}, trust_env=False)
    assert answer.status_code == 401
    login = workspace / "prefect/login"
    assert [stat.S_IMODE(path.stat().st_mode) for path in (login, login.parent)] == [0o600, 0o700]
    assert not command.descendants(login.read_text().strip().partition(":")[2])


def test_a_script_redoes_only_a_deleted_stage_and_a_demo_then_leaves_its_result_alone(tmp_path):
    finished = demo("ja")
    workspace = finished.copy(tmp_path / "workspace", "cache")
    dump, text = map(str, corpus(finished))
    deleted = next(workspace.glob("cache/*/*.parquet"))
    deleted.unlink()
    kept = {path: path.stat().st_mtime_ns for path in workspace.glob("cache/*/stage.json")}
    script = tmp_path / "script.py"
    script.write_text(f"import costar\ncostar.acquire(**{json.dumps({'dump': dump, 'text': text})})\n")
    costar(program=[script], env={"COSTAR_WORKSPACE": str(workspace)})
    assert relations(workspace) == finished.relations
    assert [path.parent for path, then in kept.items() if path.stat().st_mtime_ns != then] == [deleted.parent]

    latest = Workspace.at(workspace).latest()
    finished.copy(workspace / "demo")
    with Command("demo", "--workspace", workspace) as command:
        command.wait_for(r"Run \S+\n")
        workers = wait_for(command.workers, "a worker")
        command.process.send_signal(signal.SIGINT)
        assert "has runs of your own" in command.finish(130)
        wait_until_gone(workers)
    assert Workspace.at(workspace).latest() == latest
    (run,) = list_runs(Workspace.at(workspace / "demo"))
    assert run.state == "interrupted"
    assert run.is_resumable
