"""What a run is doing, on standard error and in Prefect's log and progress artifact."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from uuid import UUID

from prefect import get_run_logger
from prefect.client.schemas.actions import ArtifactCreate, ArtifactUpdate
from prefect.context import FlowRunContext
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

_console = Console(stderr=True, highlight=False, markup=False, emoji=False, soft_wrap=True)
_SECONDS_BETWEEN_UPDATES = 2


def say(words: str) -> None:
    """Tells the user, whether they watch the terminal or the UI."""
    _console.print(words)
    get_run_logger().info("%s", words)


class _Saying(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if FlowRunContext.get():
            say(record.getMessage())
        else:  # one of a library's threads
            _console.print(record.getMessage())


@contextmanager
def saying_warnings() -> Iterator[None]:
    """Passes on the core's warnings, such as that it waits for a reader of state.duckdb."""
    core, handler = logging.getLogger("costar_core"), _Saying(logging.WARNING)
    core.addHandler(handler)
    core.propagate = False
    try:
        yield
    finally:
        core.removeHandler(handler)
        core.propagate = True


class RunProgress:
    """The flow run's progress artifact, which follows the stage at hand, and that stage's bar."""

    def __init__(self) -> None:
        context = FlowRunContext.get()
        assert context and context.flow_run
        self._client = context.client
        self._updated = 0.0
        #: The wall time of each finished stage.
        self.seconds: dict[str, float] = {}
        artifact = ArtifactCreate(
            key="progress", type="progress", data=0.0, description="Starting", flow_run_id=context.flow_run.id
        )
        self._artifact: UUID = self._client.create_artifact(artifact).id  # type: ignore[union-attr]

    def show(self, words: str, share: float) -> None:
        self._updated = time.monotonic()
        self._client.update_artifact(self._artifact, ArtifactUpdate(data=100.0 * share, description=words))

    @contextmanager
    def stage(self, title: str) -> Iterator[Callable[[float, float], None]]:
        """Shows a bar, and gives the function that moves it to `done` of `total`."""
        columns = (
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TaskProgressColumn(),
            TimeElapsedColumn(),
        )
        with Progress(
            *columns, console=_console, transient=True, refresh_per_second=4, disable=not _console.is_terminal
        ) as bars:
            bar = bars.add_task(title, total=None)

            def move(done: float, total: float) -> None:
                bars.update(bar, completed=done, total=total or None)
                if time.monotonic() - self._updated > _SECONDS_BETWEEN_UPDATES:
                    self.show(title, done / total if total else 0)

            started = time.monotonic()
            yield move
            self.seconds[title] = self.seconds.get(title, 0) + time.monotonic() - started

    @contextmanager
    def announced(self, title: str) -> Iterator[None]:
        """A stage that runs in this process, in one step."""
        with self.stage(title) as move:
            move(0, 0)
            yield
        say(f"{title}: {self.seconds[title]:.1f} s")
