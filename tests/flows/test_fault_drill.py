from pathlib import Path

from finished_runs import demo
from processes import Command

DRILL = Path(__file__).parents[2] / "benchmarks/fault_drill.py"
SEED = 174  # kills the run late, a worker midway, and the server as it starts


def test_a_seeded_part_of_the_drill():
    quick = ("--labels", demo("ja").labels(), "--no-starter-labels", "--max-rounds", 2)
    with Command("--moments", 3, "--seed", SEED, *quick, program=[DRILL]) as drill:
        assert drill.process.wait() == 0, drill.output
        for fault in ("kill the run", "kill the worker", "kill the server", "cut the download"):
            assert fault in drill.output
        assert drill.output.count("left the old result, resumed") >= 3, drill.output
