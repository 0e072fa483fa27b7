"""costar's commands as real processes, for the tests and the fault drill."""

import os
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import httpx
import psutil

from costar_core.database import connect
from costar_core.workspace.folder import Workspace
from costar_core.workspace.state import open_state

PATIENCE = 240  # seconds; only a hang takes this long, however busy the machine
# A shell's background job, as a test run may be, passes on that it ignores Ctrl-C.
_COSTAR = (
    "-c",
    "import signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler); "
    "from costar.cli.main import main; sys.exit(main())",
)
# Without bytecode, each of the many processes would compile costar anew.
_NOT_INHERITED = ("PREFECT_", "COSTAR_W", "PYTHONDONTWRITEBYTECODE")


def wait_for(condition, what, pause=0.02):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(pause)
    return found


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class Command:
    """A command under way, in a process group of its own. Leaving its block kills what is left of it."""

    def __init__(self, *words, program=_COSTAR, env=None):
        descriptor, name = tempfile.mkstemp(prefix="costar-output-")
        self._log = Path(name)
        ours = {key: value for key, value in os.environ.items() if not key.startswith(_NOT_INHERITED)}
        self.process = subprocess.Popen(
            [sys.executable, *program, *map(str, words)],
            stdin=subprocess.DEVNULL,
            stdout=descriptor,
            stderr=descriptor,
            env=ours | {"PYTHONUTF8": "1"} | (env or {}),
            start_new_session=True,
        )
        os.close(descriptor)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill_all()
        if any(error):
            print(self.output, file=sys.stderr)
        self._log.unlink()

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    def wait_for(self, pattern, after=0):
        """The first match in the output past its first `after` characters."""

        def match():
            ended = self.process.poll() is not None
            found = re.search(pattern, self.output[after:])
            assert found or not ended, f"It ended without saying {pattern}:\n{self.output}"
            return found

        return wait_for(match, pattern)

    def descendants(self, named=""):
        """The live processes below this one whose command line holds `named`."""
        found = []
        if self.process.poll() is None:
            for child in psutil.Process(self.process.pid).children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    found += [child] if named in " ".join(child.cmdline()) else []
        return found

    def workers(self):
        """A spawned worker says so in its command line, and a forked one has its parent's."""
        with suppress(psutil.NoSuchProcess):
            return self.descendants("spawn_main") or self.descendants(" ".join(self.process.args))
        return []

    def kill_all(self):
        descendants = self.descendants()
        self.process.kill()
        for child in descendants:
            with suppress(psutil.NoSuchProcess):
                child.kill()
        self.process.wait()
        wait_until_gone(descendants)

    def finish(self, code=0):
        """Waits for the end, which must be this exit code with no traceback, and returns the output."""
        assert self.process.wait(PATIENCE) == code, self.output
        assert "Traceback" not in self.output, self.output
        return self.output


def wait_until_gone(processes):
    wait_for(lambda: not any(map(is_alive, processes)), f"the end of {processes}")


def costar(*words, code=0, **options):
    with Command(*words, **options) as command:
        return command.finish(code)


class Served(Command):
    """`costar serve` on a free port, with a client that is logged in."""

    def __init__(self, workspace, *words):
        super().__init__("serve", "--workspace", workspace, "--port", 0, *words)
        self._workspace = workspace

    def __enter__(self):
        try:
            self.address = self.wait_for(r"at (http://\S+)\n")[1]
            self.login = (self._workspace / "prefect/login").read_text().strip()
        except BaseException:
            self.__exit__(*sys.exc_info())
            raise
        return self

    def api(self, method, path, body=None, **fields):
        def answered():
            answer = httpx.request(
                method,
                f"{self.address}/api/{path}",
                json=body or fields or None,
                auth=tuple(self.login.split(":")),
                timeout=PATIENCE,
                trust_env=False,
            )
            return answer.status_code != 503 and answer  # SQLite is busy, and Prefect's client asks again too

        answer = wait_for(answered, path)
        return answer.raise_for_status().json() if answer.content else answer.raise_for_status()

    def deployment(self, name):
        return self.api("GET", f"deployments/name/{name}/{name}")["id"]

    def start(self, name, **parameters):
        path = f"deployments/{self.deployment(name)}/create_flow_run"
        return self.api("POST", path, parameters=parameters)["id"]

    def state_of(self, flow_run, *awaited):
        """The flow run's state, once it is one of these types or, by default, once it has ended."""

        def state():
            now = self.api("GET", f"flow_runs/{flow_run}")["state"]
            return now["type"] in (awaited or ("COMPLETED", "FAILED", "CRASHED", "CANCELLED")) and now

        return wait_for(state, f"flow run {flow_run}", pause=0.25)


def rows(database, query):
    with connect(database, read_only=True) as db:
        return db.execute(query).fetchall()


def rows_of_sqlite(database, query):
    with closing(sqlite3.connect(database)) as db:
        return db.execute(query).fetchall()


def relations(folder):
    """Every column of every relation of a workspace or a result."""
    return rows(folder / "relations.duckdb", "FROM relations ORDER BY ALL")


@contextmanager
def stalled_in_a_round(command, workspace, after=0):
    """Reads the state once round 0 is in, so that the run waits in a later round. Gives the rounds done."""
    command.wait_for("Round 0", after)
    with open_state(Workspace.at(workspace), read_only=True) as state:
        command.wait_for("Waiting for another program", after)
        state.execute(
            "SELECT max(iteration) + 1 FROM iterations WHERE run_id = (SELECT max(run_id) FROM runs)"
        )
        yield state.fetchone()[0]
