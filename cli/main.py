"""The `costar` command. Only the chosen command's module is imported, which keeps start-up short."""

import argparse
import difflib
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from costar_core.errors import CostarError, InputError, passing_on_ctrl_c

# Each is a module here, with `add_arguments(parser)` and `run(arguments)`.
COMMANDS = {
    "demo": "Acquire from a small bundled corpus and show some results",
    "acquire": "Acquire is-a relations from dumps and text",
    "resume": "Go on from the last finished round of an unfinished run",
    "runs": "List runs: state, rounds, why each stopped, relations",
    "candidates": "List the unscored pairs of a dump or of text",
    "score": "Give each pair of a file its probability",
    "evaluate": "Measure the latest result on a label file",
    "hypernyms": "List what a term is",
    "hyponyms": "List the kinds and instances of a term",
    "explain": "Show the evidence and the reasons for a pair's verdict",
    "export": "Write relations as tsv, csv, jsonl, parquet, skos, solr or nict",
    "diff": "Show the relations gained and lost between two runs",
    "experiment": "Run one of the papers' comparisons on your data",
    "serve": "Start Prefect's server and UI, with the deployments",
    "browse": "Explore and review relations in a browser",
    "clean": "Free the disk that no kept run needs",
}


def _add_workspace(parser: argparse.ArgumentParser, default: object) -> None:
    parser.add_argument(
        "--workspace",
        type=Path,
        metavar="DIR",
        default=default,
        help="the folder for state and results (default: $COSTAR_WORKSPACE or ./costar-workspace)",
    )


def _parse(words: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="costar", description="Acquire is-a relations from Wikipedia dumps and text."
    )
    _add_workspace(parser, os.environ.get("COSTAR_WORKSPACE") or None)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary}.")
        _add_workspace(command, argparse.SUPPRESS)
        if name in words:
            module = import_module(f"costar.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    arguments, unknown = parser.parse_known_args(words)
    if unknown:
        command = commands.choices[arguments.command]
        flags = re.findall(r"--[\w-]+", command.format_usage())
        nearest = difflib.get_close_matches(unknown[0].partition("=")[0], flags, n=1)
        advice = f"Did you mean {nearest[0]}?" if nearest else f"`{command.prog} --help` lists the options."
        parser.exit(2, f"costar: {arguments.command} doesn't take {unknown[0]}. {advice}\n")
    return arguments


def main(words: Sequence[str] | None = None) -> int:
    """Runs one command, and returns its exit code."""
    words = sys.argv[1:] if words is None else words
    arguments = _parse(words)
    try:
        with passing_on_ctrl_c():
            arguments.run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has what it wanted. Python would complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (CostarError, OSError) as error:
        print(f"costar: {error}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        return 130
    return 0
