import subprocess
import sys

import pytest

from benchmarks.commands import stages
from benchmarks.figures import Figure, figure_table
from benchmarks.processes import Step, run

CHILD = """
import time
held = b"x" * 80_000_000
open("file", "wb").write(held[:1_000_000])
while time.process_time() < 0.3: pass
print("child", file=__import__("sys").stderr, flush=True)
time.sleep(0.5)
"""


def test_a_commands_cost_includes_its_children(tmp_path):
    parent = "import subprocess, sys; subprocess.run([sys.executable, '-c', sys.argv[1]])"
    usage = run([sys.executable, "-c", parent, CHILD], tmp_path)
    assert usage.cpu >= 0.25
    assert usage.memory > 80_000_000
    assert usage.disk == 1_000_000
    assert usage.steps[0].line == "child"


def test_a_failed_command_is_no_measurement(tmp_path):
    with pytest.raises(subprocess.CalledProcessError) as failure:
        run([sys.executable, "-c", "raise SystemExit('no dump')"], tmp_path)
    assert "no dump" in failure.value.stderr


def test_every_step_belongs_to_one_stage():
    lines = ["Run 1", "a warning", "Parsing: 3 tasks, 1.0 s", "Round 0: ...", "Round 1: ..."]
    lines += ["Write: 2.0 s", "  Read: pages 3", "Run 1 published 9 relations."]
    found = stages([Step(line, 1, 1, 1) for line in lines])
    sizes = {"Starting": 1, "Parsing": 2, "Co-training": 2, "Write": 1, "Publishing and stopping": 2}
    assert {stage: len(steps) for stage, steps in found.items()} == sizes


def test_the_table_shows_a_miss_as_a_miss():
    figures = [
        Figure("a", 10, "s", "peer", 19.9, speedup=2),
        Figure("b", 0.25, limit=0.3),
        Figure("c", 1200, "GB"),
    ]
    assert figure_table(figures).splitlines()[2:] == [
        "| a | 10 s | peer | 19.9 s | 1.99× | 2× | **no** |",
        "| b | 0.25 s |  |  |  | 0.3 s | yes |",
        "| c | 1,200 GB |  |  |  |  |  |",
    ]
