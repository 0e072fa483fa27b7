"""costar's commands, each beside its peer or its limit."""

import re
import statistics
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks import peers
from benchmarks.corpora import Corpus, Sample, dump_of_size, multiple_of
from benchmarks.figures import Figure, markdown_table, rounded
from benchmarks.processes import COSTAR, Step, Usage, run

_STAGE = re.compile(r"(.+?): (?:\d+ tasks?, .*)?[\d.]+ s")
_MARKERS = {re.compile(r"Run \S+"): "Starting", re.compile(r"Round \d+: .*"): "Co-training"}


@dataclass
class Bench:
    """One run of the benchmarks. Rows that need the same acquisition share it."""

    samples: list[Sample]
    #: Generated corpora are kept in `corpora`. Workspaces go in `scratch`.
    corpora: Path
    scratch: Path
    megabytes: float
    copies: list[int]
    acquisitions: dict[str, Usage] = field(default_factory=dict)

    def dump(self, sample: Sample) -> tuple[str, Corpus]:
        return f"{sample.language}, {self.megabytes:,g} MB", dump_of_size(
            sample, self.corpora, self.megabytes
        )

    def acquire(self, name: str, corpus: Corpus, workers: int = 2, again: bool = False) -> Usage:
        title = f"{name}, {workers} worker{'s' * (workers > 1)}"
        text = ["--text", str(corpus.text)] if corpus.text else []
        command = [*COSTAR, "acquire", "--dump", str(corpus.dump), *text, "--workers", str(workers)]
        folder = self.scratch / f"{corpus.dump.parent.name}-{workers}"
        if title not in self.acquisitions:
            self.acquisitions[title] = run(command, folder)
        return run(command, folder) if again else self.acquisitions[title]


def start_up(bench: Bench) -> Iterator[Figure]:
    walls = [run([*COSTAR, "--help"], bench.scratch / "help").wall for _ in range(5)]
    yield Figure("`costar --help`, median of 5", statistics.median(walls), limit=0.3)
    usage = bench.acquisitions["demo"] = run([*COSTAR, "demo"], bench.scratch / "demo")
    yield Figure("`costar demo` in a new workspace", usage.wall, limit=25)


def candidates(bench: Bench) -> Iterator[Figure]:
    for sample in bench.samples:
        name, corpus = bench.dump(sample)
        ours = run([*COSTAR, "candidates", corpus.dump, "--workers", "1"], bench.scratch / "candidates")
        theirs = peers.wikiextractor_seconds(corpus, bench.scratch / "wikiextractor")
        peer = f"wikiextractor, {_scaled_from(corpus)}"
        yield Figure(f"`candidates` on a dump ({name}), CPU", ours.cpu, "s", peer, theirs, speedup=2)


def text(bench: Bench) -> Iterator[Figure]:
    for sample in [sample for sample in bench.samples if sample.language == "ja"]:
        texts = [document.text for document in sample.documents()]
        megabytes = sum(len(text.encode()) for text in texts) / 1e6
        ours = run([*COSTAR, "candidates", sample.text, "--workers", "1"], bench.scratch / "text")
        work = f"`candidates` on text (ja, {rounded(megabytes)} MB), CPU"
        yield Figure(work, ours.cpu, "s", "MeCab, all of it", peers.mecab_seconds(texts), speedup=2)


def acquire(bench: Bench) -> Iterator[Figure]:
    for sample in bench.samples:
        name, corpus = bench.dump(sample)
        ours = bench.acquire(name, corpus)
        peer = f"mwxml + mwparserfromhell, {_scaled_from(corpus)}"
        yield Figure(
            f"`acquire` ({name}), CPU", ours.cpu, "s", peer, peers.parsing_seconds(corpus), speedup=2
        )
        yield from _resources(name, ours)
        yield Figure(f"`acquire` ({name}) again", bench.acquire(name, corpus, again=True).wall, limit=15)


def workers(bench: Bench) -> Iterator[Figure]:
    name, corpus = bench.dump(bench.samples[0])
    two, one = (bench.acquire(name, corpus, workers).wall for workers in (2, 1))
    yield Figure(f"`acquire` ({name}), two workers", two, "s", "one worker", one, speedup=1.8)


def growth(bench: Bench) -> Iterator[Figure]:
    """Time and disk for each copy, against the size before: a ratio of 1 is linear, and more is better."""
    for sample in bench.samples:
        before: tuple[str, float | None, float | None] = ("", None, None)
        for copies in sorted(bench.copies):
            name = f"{sample.language}, dump and text × {copies}"
            ours = bench.acquire(name, multiple_of(sample, bench.corpora, copies))
            cpu, disk = ours.cpu / copies, ours.disk / 1e9 / copies
            yield Figure(f"`acquire` ({name}), CPU a copy", cpu, "s", before[0], before[1])
            yield Figure(f"`acquire` ({name}), disk a copy", disk, "GB", before[0], before[2])
            yield from _resources(name, ours)
            before = (f"× {copies}", cpu, disk)


def _resources(name: str, usage: Usage) -> Iterator[Figure]:
    yield Figure(f"`acquire` ({name}), wall, two workers", usage.wall)
    yield Figure(f"`acquire` ({name}), peak memory", usage.memory / 1e9, "GB", limit=4)
    yield Figure(f"`acquire` ({name}), peak disk", usage.disk / 1e9, "GB")


def _scaled_from(corpus: Corpus) -> str:
    whole = corpus.slice_bytes == corpus.dump_bytes
    return "all of it" if whole else f"scaled from a random {rounded(corpus.slice_bytes / 1e6)} MB"


def _stage_of(line: str) -> str:
    if match := _STAGE.fullmatch(line):
        return match[1]
    return next((stage for marker, stage in _MARKERS.items() if marker.fullmatch(line)), "")


def stages(steps: list[Step]) -> dict[str, list[Step]]:
    """A run reports each stage as it ends, so a stage has all the steps since the last such report."""
    found: dict[str, list[Step]] = {}
    waiting = []
    for step in steps:
        waiting.append(step)
        if stage := _stage_of(step.line):
            found.setdefault(stage, []).extend(waiting)
            waiting = []
    return found | {"Publishing and stopping": waiting}


def stage_table(title: str, usage: Usage) -> str:
    def cells(stage: str, steps: list[Step]) -> list[str]:
        wall, cpu = sum(step.wall for step in steps), sum(step.cpu for step in steps)
        return [stage, f"{wall:,.1f}", f"{cpu:,.1f}", f"{max(step.memory for step in steps) / 1e9:.2f}"]

    header = [f"stage ({title})", "wall, s", "CPU, s", "peak memory, GB"]
    return markdown_table(header, [cells(*stage) for stage in stages(usage.steps).items()])
