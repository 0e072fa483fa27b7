"""`costar serve` in real Chromium. COSTAR_SCREENSHOT names a file for the manual's picture."""

import os
import re

import httpx
import pytest
from browser import browser, page  # noqa: F401
from finished_runs import corpus, demo
from playwright.sync_api import expect
from processes import PATIENCE, Served, costar, relations, stalled_in_a_round, wait_until_gone

from costar_core.workspace.folder import Workspace
from costar_core.workspace.runs import list_runs


@pytest.fixture
def tab(page):  # noqa: F811
    """A tab that may ask nothing of any other host."""
    outside = []
    page.route(
        lambda url: not url.startswith("http://127.0.0.1:"),
        lambda route: (outside.append(route.request.url), route.abort()),
    )
    yield page
    assert not outside


def log_in(tab, served):
    tab.goto(served.address)
    tab.locator("input[type=password]").fill(served.login)
    tab.keyboard.press("Enter")
    tab.wait_for_url("**/dashboard*")


def open_run(tab, served, flow_run):
    tab.goto(f"{served.address}/v2/runs/flow-run/{flow_run}")


def press(tab, action):
    """Chooses from the run's menu, and confirms."""
    tab.get_by_role("main").get_by_role("button", name="Open menu").first.click()
    tab.get_by_role("menuitem", name=action).click()
    tab.get_by_role("alertdialog").or_(tab.get_by_role("dialog")).get_by_role(
        "button", name=re.compile(f"^({action}|Confirm)")
    ).last.click()


def start_from_the_form(tab, dump):
    tab.get_by_role("link", name="Deployments").click()
    tab.get_by_role("link", name="acquire", exact=True).first.click()
    tab.get_by_role("button", name="Run", exact=True).click()
    tab.get_by_role("menuitem", name="Custom run").click()
    form = tab.get_by_role("tabpanel", name="Form")
    expect(form).to_contain_text("The share of published relations to be true.")
    form.get_by_role("button", name="Add item").first.click()
    form.get_by_role("textbox").first.fill(str(dump))
    form.get_by_label("Precision").fill("90")
    tab.get_by_role("button", name="Submit").click()
    expect(form).to_contain_text("maximum of 1", timeout=60_000)
    form.get_by_label("Precision").fill("0.9")
    expect(form).not_to_contain_text("maximum of 1", timeout=60_000)
    with tab.expect_response(lambda answer: answer.url.endswith("/create_flow_run") and answer.ok) as created:
        tab.get_by_role("button", name="Submit").click()
    return created.value.json()["id"]


def check_the_artifacts(tab):
    tab.get_by_role("tab", name="Artifacts").click()
    for key in ("progress", "summary", "counts", "relations", "changes", "rounds"):
        tab.get_by_role("heading", name=key, exact=True).wait_for()
    if path := os.environ.get("COSTAR_SCREENSHOT"):
        tab.wait_for_timeout(4000)  # the timeline draws itself
        tab.screenshot(path=path)
    tab.get_by_role("heading", name="rounds", exact=True).click()
    chart = tab.get_by_role("img", name="Chart")
    assert chart.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0


def check_that_others_are_kept_out(served):
    start = f"{served.address}/api/deployments/{served.deployment('acquire')}/create_flow_run"
    with httpx.Client(trust_env=False) as stranger:
        assert stranger.post(start, json={}).status_code == 401
        asking = {"Origin": "http://other.invalid", "Access-Control-Request-Method": "POST"}
        assert "access-control-allow-origin" not in stranger.options(start, headers=asking).headers
    assert served.login not in served.output


def test_start_from_the_form_then_cancel_kill_the_server_and_retry(tmp_path, tab):
    finished = demo("ja")
    workspace = finished.copy(tmp_path / "workspace", "cache")
    dump, text = corpus(finished)
    with Served(workspace, "--text", text) as served:
        check_that_others_are_kept_out(served)
        assert f"already served at {served.address}" in costar("serve", "--workspace", workspace, code=1)
        log_in(tab, served)
        first = start_from_the_form(tab, dump)
        assert served.state_of(first)["name"] == "Completed"
        assert relations(workspace) == finished.relations
        open_run(tab, served, first)
        expect(tab.get_by_role("main")).to_contain_text("Completed", timeout=60_000)
        check_the_artifacts(tab)

        # Another cap that the rounds never reach: a new run, which must end with the same relations.
        seen = len(served.output)
        second = served.start(
            "acquire", settings={"dump": [str(dump)], "text": [str(text)], "max_rounds": 99}
        )
        with stalled_in_a_round(served, workspace, seen) as rounds_done:
            served.kill_all()

    with Served(workspace) as served:
        assert served.api("GET", f"flow_runs/{second}")["state_name"] == "Crashed"
        log_in(tab, served)
        open_run(tab, served, second)
        press(tab, "Retry")
        served.state_of(second, "COMPLETED", "FAILED")
        expect(tab.get_by_role("main")).to_contain_text("Completed", timeout=PATIENCE * 1000)
        assert f"Going on after round {rounds_done - 1}." in served.output
        assert "Round 0" not in served.output
        assert [run.state for run in list_runs(Workspace.at(workspace))] == ["published"] * 2
        assert relations(workspace) == finished.relations

        seen = len(served.output)
        third = served.start("acquire", settings={"dump": [str(dump)], "text": [str(text)], "max_rounds": 98})
        with stalled_in_a_round(served, workspace, seen):
            processes = served.descendants("prefect.engine") + served.workers()
            open_run(tab, served, third)
            press(tab, "Cancel")
            wait_until_gone(processes)
        assert served.state_of(third)["name"] == "Cancelled"
        (workspace / "labels.tsv").write_text("hyponym\thypernym\tlabel\n柴犬\t犬\tno\n", encoding="utf-8")
        assert "labels.tsv was added" in served.state_of(served.start("resume"))["message"]
        (workspace / "labels.tsv").unlink()
        assert served.state_of(served.start("resume"))["name"] == "Completed"
        assert [run.state for run in list_runs(Workspace.at(workspace))] == ["published"] * 3
        assert relations(workspace) == finished.relations
