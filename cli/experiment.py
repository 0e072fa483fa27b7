"""`costar experiment`"""

import argparse
import csv
import sys
from pathlib import Path

from costar.cli.flags import add_settings_flags, settings_from
from costar.cli.output import print_rows
from costar.deployments.launch import flow_session
from costar_core.experiments.names import QUESTIONS, TABLE, check_inputs
from costar_core.pipeline.inputs import gather_inputs
from costar_core.workspace.folder import Workspace
from costar_core.workspace.lock import hold

# The whole table is too wide for a terminal.
_FOR_A_TERMINAL = (
    "language", "view", "system", "round", "common_instances",
    "precision", "recall", "f", "f_low", "f_high", "recall_at_90", "paper_f",
)  # fmt: skip


def add_arguments(parser: argparse.ArgumentParser) -> None:
    questions = "; ".join(f"{name}: {question}" for name, question in QUESTIONS.items())
    parser.add_argument("name", choices=QUESTIONS, metavar="NAME", help=questions)
    add_settings_flags(parser)


def run(arguments: argparse.Namespace) -> None:
    settings = settings_from(arguments)
    workspace, holder = Workspace.at(settings.workspace), f"the experiment {arguments.name}"
    with hold(workspace, holder):
        # Bad input is refused before the seconds that Prefect takes to start.
        check_inputs(arguments.name, gather_inputs(settings), settings)
        with flow_session(settings, "costar_core.experiments.findings", holder=holder):
            from costar.flows.experiment import experiment

            folder = experiment(arguments.name, settings)
    _print_table(folder / TABLE)


def _print_table(table: Path) -> None:
    with table.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    header = _FOR_A_TERMINAL if sys.stdout.isatty() else list(rows[0])
    print_rows(header, ([row[name] for name in header] for row in rows))
