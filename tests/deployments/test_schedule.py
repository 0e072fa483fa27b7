"""A real schedule, with dumps from a local server that is laid out like Wikimedia's."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from finished_runs import corpus, demo, first_pages
from processes import Served, costar, relations, wait_for
from wikimedia_server import WikimediaServer

from costar_core.workspace.folder import Workspace
from costar_core.workspace.lock import hold
from costar_core.workspace.runs import list_runs
from costar_core.workspace.state import open_state

NEW_PAGE = """<page><title>宝石</title><ns>0</ns><id>900</id><revision><id>900</id><text>
== 主な宝石 ==
* [[ダイヤモンド]]
* [[ルビー]]
* [[サファイア]]
</text></revision></page></mediawiki>"""
NEW_TEXT = "市場では、マンゴーやパパイヤなどの果物を売っている。\nパパイヤは果物の一種である。\n"


HOUR = (datetime.now(ZoneInfo("Asia/Tokyo")).hour + 12) % 24  # far from now, so no tick comes unasked


def ticks(served, *types, due="before_"):
    """The schedule's runs in these states whose time has come, oldest first."""
    wanted = {"state": {"type": {"any_": types}}, "expected_start_time": {due: str(datetime.now(UTC))}}
    runs = served.api("POST", "flow_runs/filter", flow_runs=wanted, sort="EXPECTED_START_TIME_ASC")
    return [run for run in runs if run["auto_scheduled"]]


def fall_due(served, first, last):
    """Has the schedule make its ticks of so many days ago, which spares the wait for one."""
    start, end = (str(datetime.now(UTC) - timedelta(days)) for days in (first + 1, last))
    path = f"deployments/{served.deployment('reacquire')}/schedule"
    served.api("POST", path, start_time=start, end_time=end, min_runs=first - last + 1)


def tick_and_miss_three_meanwhile(served, workspace):
    with open_state(Workspace.at(workspace), read_only=True):  # the first tick can't end before this does
        fall_due(served, 4, 4)
        wait_for(lambda: ticks(served, "PENDING", "RUNNING"), "the first tick", pause=0.25)
        fall_due(served, 2, 0)
        [newest] = wait_for(
            lambda: len(due := ticks(served, "SCHEDULED")) == 1 and due, "two to go", pause=0.25
        )
    assert datetime.now(UTC) - datetime.fromisoformat(newest["expected_start_time"]) < timedelta(1)
    served.state_of(newest["id"])
    return ticks(served, "COMPLETED", "FAILED", "CRASHED")


def test_a_tick_picks_up_new_input_the_next_does_nothing_and_a_shrunken_result_waits(tmp_path):
    finished = demo("ja")
    workspace = finished.copy(tmp_path / "workspace")
    dump, _ = corpus(finished)
    (tmp_path / "text").mkdir()
    (tmp_path / "text/old.txt").write_text("公園には、桜や梅などの木がある。\n", encoding="utf-8")
    config = tmp_path / "costar.toml"
    with WikimediaServer() as mirror:
        config.write_text(
            f"wiki = 'jawiki'\nmirror = '{mirror.url}'\ntext = 'text'\nworkers = 1\n"
            f"labels = '{finished.labels()}'\nstarter_labels = false\nmax_rounds = 1\n"
            "precision = 0.7\n"
        )
        mirror.add_export("jawiki", "2026-11-01", dump.read_bytes())
        costar("acquire", "--config", config, "--workspace", workspace)
        larger = dump.read_bytes().replace(b"</mediawiki>", NEW_PAGE.encode())
        mirror.add_export("jawiki", "2026-12-01", larger)
        (tmp_path / "text/new.txt").write_text(NEW_TEXT, encoding="utf-8")

        schedule = ("--config", config, "--schedule", f"0 {HOUR} * * *", "--timezone", "Asia/Tokyo")
        with Served(workspace, *schedule) as served:
            first, second = tick_and_miss_three_meanwhile(served, workspace)
            assert (first["state_name"], second["state_name"]) == ("Completed", "Unchanged")
            assert first["end_time"] < second["start_time"]
            coming = wait_for(lambda: ticks(served, "SCHEDULED", due="after_"), "the next tick", pause=0.25)
            assert datetime.fromisoformat(coming[0]["expected_start_time"]).hour == (HOUR - 9) % 24

            assert len(mirror.downloads) == 2
            assert [run.state for run in list_runs(Workspace.at(workspace))] == ["published"] * 2
            diff = costar("diff", "--workspace", workspace)
            assert "gained\tja\tルビー\t宝石" in diff
            assert "gained\tja\tパパイヤ\t果物" in diff

            with hold(Workspace.at(workspace)):
                assert served.state_of(served.start("reacquire"))["name"] == "Skipped"

            before = relations(workspace)
            mirror.add_export("jawiki", "2027-01-01", first_pages(dump, 4))
            held = served.state_of(served.start("reacquire"))
            run = list_runs(Workspace.at(workspace))[-1]
            assert (held["type"], run.state) == ("FAILED", "held")
            assert f"costar resume {run.run_id} --accept" in held["message"]
            assert relations(workspace) == before
            costar("resume", run.run_id, "--accept", "--workspace", workspace)
            assert len(relations(workspace)) == run.relations < len(before) / 2
            served.process.terminate()
            assert served.process.wait() == 0
