"""Breaks real runs at random moments, and checks what they leave.

    python benchmarks/fault_drill.py [--moments 50] [--seed 0] [options of costar acquire]

A workspace with a published result acquires a newer export from a local mirror, while the run, a worker or
Prefect's server is killed. In two more trials the disk fills, and the download is cut short. After each
fault the published result must be the whole old or the whole new one, and resuming must give the relations
of an uninterrupted run.
"""

import argparse
import random
import shutil
import subprocess
import sys
import tempfile
import time
from bisect import bisect
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from finished_runs import first_pages
from processes import PATIENCE, Command, costar, relations, wait_for, wait_until_gone
from wikimedia_server import WikimediaServer

from costar_core.demo.corpus import write_demo_corpus
from costar_core.workspace.folder import Workspace
from costar_core.workspace.publishing import is_whole
from costar_core.workspace.runs import list_runs

VICTIMS: dict[str, Callable[[Command], list[psutil.Process]]] = {
    "run": lambda command: [psutil.Process(command.process.pid)],
    "worker": Command.workers,
    "server": lambda command: command.descendants("server_process"),
}
_SMALL_DISK_BYTES = 400_000_000


class Drill:
    """A workspace with an old result, and what an uninterrupted run makes of it."""

    def __init__(self, folder: Path, disk: Path, mirror: WikimediaServer, options: list[str]) -> None:
        self.mirror, self.start = mirror, folder / "start"
        self.workspace = Workspace.at(disk / "workspace")
        self.place = ("--workspace", self.workspace.root)
        wiki = ("--wiki", "jawiki", "--mirror", mirror.url)
        self.acquire = ("acquire", *self.place, *wiki, "--workers", 2, *options)
        dump, _ = write_demo_corpus(folder, "ja")
        mirror.add_export("jawiki", "2026-11-01", first_pages(dump, 10))
        costar(*self.acquire)
        self.old = relations(self.workspace.root)
        shutil.copytree(self.workspace.root, self.start)
        mirror.add_export("jawiki", "2026-12-01", dump.read_bytes())
        #: When the uninterrupted run had written each number of lines.
        self.line_times, began = [0.0], time.monotonic()
        with Command(*self.acquire) as command:
            while command.process.poll() is None:
                new_lines = command.output.count("\n") + 1 - len(self.line_times)
                self.line_times += [time.monotonic() - began] * new_lines
                time.sleep(0.02)
            command.finish()
        self.seconds = time.monotonic() - began
        self.new = relations(self.workspace.root)
        assert self.old != self.new

    def trial(self, fault: Callable[[Command], None]) -> str:
        """Runs with a fault, checks the outcome, and says how it went."""
        shutil.rmtree(self.workspace.root)
        shutil.copytree(self.start, self.workspace.root)
        with Command(*self.acquire) as command:
            fault(command)
            code = command.process.wait(PATIENCE)
            # Python prints one for a worker whose parent is killed while it starts.
            assert code < 0 or "Traceback" not in command.output, command.output
            last_words = (command.output.strip().splitlines() or [""])[-1]
        self.mirror.faults.clear()
        self.workspace.root.with_name("ballast").unlink(missing_ok=True)

        assert is_whole(self.workspace.latest())
        published = [relations(self.workspace.latest()), relations(self.workspace.root)]
        assert all(each in (self.old, self.new) for each in published), "a result that is neither"
        runs = list_runs(self.workspace)
        if runs[-1].is_resumable:
            recovery = "resumed"
            costar("resume", *self.place)
        elif len(runs) == 1:
            recovery = "not yet begun, so started again"
            costar(*self.acquire)
        else:
            recovery = "finished all the same"
        assert relations(self.workspace.root) == relations(self.workspace.latest()) == self.new
        left = "new" if published[0] == self.new else "old"
        return f"left the {left} result, {recovery}\texit {code}\t{last_words[:90] if code else ''}"

    def kill(self, victim: str, share: float, command: Command) -> None:
        """Kills at this share of an uninterrupted run's time, or as soon after as the victim is there."""
        # Counted from the last line of progress before it, a moment hardly moves when the machine is busy.
        lines = bisect(self.line_times, share * self.seconds) - 1
        wait_for(lambda: command.process.poll() is not None or command.output.count("\n") >= lines, "a line")
        with suppress(subprocess.TimeoutExpired):
            command.process.wait(share * self.seconds - self.line_times[lines])

        def targets() -> list[psutil.Process]:
            return VICTIMS[victim](command)[:1]

        with suppress(psutil.NoSuchProcess):
            wait_for(lambda: command.process.poll() is not None or targets(), f"the {victim}")
            others = command.descendants()
            for target in targets():
                target.kill()
            command.process.wait(PATIENCE)
            wait_until_gone(others)

    def fill_disk(self, after: str, command: Command) -> None:
        command.wait_for(after)
        with suppress(OSError), self.workspace.root.with_name("ballast").open("wb", buffering=0) as ballast:
            deadline = time.monotonic() + PATIENCE
            while command.process.poll() is None and time.monotonic() < deadline:
                with suppress(OSError):  # whatever the run frees is taken too
                    while ballast.write(bytes(1 << 20)):
                        pass
                time.sleep(0.01)
        assert command.process.wait(PATIENCE) == 1, command.output

    def cut_download(self, command: Command) -> None:
        self.mirror.faults += ["cut", "closed"]
        assert "Can't download" in command.finish(1)
        assert any(self.workspace.cache.rglob("*.part"))


def _faults(drill: Drill, moments: int, seed: int, small_disk: bool) -> dict[str, Callable[[Command], None]]:
    draw = random.Random(seed)
    faults: dict[str, Callable[[Command], None]] = {}
    for number in range(moments):
        victim, share = list(VICTIMS)[number % len(VICTIMS)], draw.random()
        faults[f"{number + 1}: kill the {victim} at {share:.0%}"] = partial(drill.kill, victim, share)
    for after in draw.sample(
        ["Read: ", "Count terms: ", "Round 1", "Merge sources: "], min(4, moments // 10 + 1)
    ):
        if small_disk:
            faults[f"fill the disk after '{after.strip(': ')}'"] = partial(drill.fill_disk, after)
    return faults | {"cut the download short": drill.cut_download}


def run_drill(moments: int, seed: int, small_disk: Path | None, options: list[str]) -> int:
    """Prints a line for each trial, and returns the number that failed."""
    outcomes: Counter[str] = Counter()
    with (
        tempfile.TemporaryDirectory(prefix="costar-drill-") as folder,
        tempfile.TemporaryDirectory(dir=small_disk or folder) as disk,
        WikimediaServer() as mirror,
    ):
        drill = Drill(Path(folder), Path(disk), mirror, options)
        _tell(f"An uninterrupted run takes {drill.seconds:.1f} s and gives {len(drill.new)} relations.")
        for name, fault in _faults(drill, moments, seed, small_disk is not None).items():
            try:
                outcome = drill.trial(fault)
            except Exception as error:  # the other trials still tell us something
                outcome = f"FAILED\t{error!r}"
            outcomes[outcome.partition("\t")[0]] += 1
            _tell(f"{name}\t{outcome}")
    _tell("; ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common()))
    if not small_disk:
        _tell("The disk was not filled: name a folder on a small file system with --small-disk.")
    return outcomes["FAILED"]


def _tell(line: str) -> None:
    print(line, flush=True)


def _again_with_a_small_disk() -> int | None:
    """Where Linux allows it, runs the drill again with a small file system that only it can see."""
    with tempfile.TemporaryDirectory(prefix="costar-disk-") as disk:
        script = f'mount -t tmpfs -o size={_SMALL_DISK_BYTES} none "$0" && exec "$@"'
        mounted = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, disk]
        if not shutil.which("unshare") or subprocess.run([*mounted, "true"], capture_output=True).returncode:
            return None
        return subprocess.call([*mounted, sys.executable, *sys.argv, "--small-disk", disk])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--moments", type=int, default=50, help="how many kills")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--small-disk", type=Path, help="a folder on a file system of under 1 GB, to fill")
    arguments, options = parser.parse_known_args()
    if arguments.small_disk is None and (code := _again_with_a_small_disk()) is not None:
        return code
    if arguments.small_disk and shutil.disk_usage(arguments.small_disk).total > 1e9:
        parser.error(f"{arguments.small_disk} is on a disk of over 1 GB, which others may need")
    return min(1, run_drill(arguments.moments, arguments.seed, arguments.small_disk, options))


if __name__ == "__main__":
    sys.exit(main())
