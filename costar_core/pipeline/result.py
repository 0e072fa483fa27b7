"""The stages from a finished co-training to a result's folder."""

import json
import shutil
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from costar_core.learning.history import History
from costar_core.learning.problem import Problem
from costar_core.pipeline.counting import candidates_by_source
from costar_core.pipeline.judging import ADDED, JUDGED, file_groups, judge_mentions, merge_sources
from costar_core.pipeline.modelling import train_model
from costar_core.pipeline.preparation import Prepared
from costar_core.pipeline.relations import collect_relations
from costar_core.pipeline.stages import Stages
from costar_core.scoring.model import DESCRIPTION, VERDICTS
from costar_core.scoring.training import Lessons, lessons_by
from costar_core.settings import Settings
from costar_core.taxonomy.database import write_database
from costar_core.workspace.cache import Counts, Execute
from costar_core.workspace.result_file import FILE_NAME


@dataclass(frozen=True)
class Summary:
    """What a run made. Saved in its folder as summary.json."""

    relations: int
    counts: dict[str, Counts]
    notes: list[str]
    #: The probability from which each language's pairs are published.
    cuts: dict[str, float]
    #: For each view: `language`, `view`, the `round` published, and the number of held-out `labels` with
    #: their `f` at a probability of 0.5 and their `precision` and `recall` at the cut.
    views: list[dict[str, Any]]


def _train_models(
    stages: Stages, prepared: Prepared, lessons: dict[str, dict[str, Lessons]]
) -> dict[str, Path]:
    options = (prepared.recipe, stages.settings.precision, stages.budget(len(prepared.examples)))
    candidates = {code: candidates_by_source(own.partitions) for code, own in prepared.counted.items()}
    jobs = {
        code: stages.job(
            f"Train and calibrate ({code})",
            train_model,
            examples,
            prepared.problem,
            lessons[code],
            candidates[code],
            *options,
        )
        for code, examples in prepared.examples.items()
    }
    return stages.run_one_each("Train and calibrate", jobs)


def _judge(stages: Stages, prepared: Prepared, models: dict[str, Path]) -> dict[str, list[Path]]:
    """Each language's outputs with verdicts."""
    groups = {code: file_groups(own.corpus) for code, own in prepared.counted.items()}
    judged = stages.run_by_language(
        "Score candidates",
        {
            code: [
                stages.job(
                    f"Score candidates ({code}), part {number}",
                    judge_mentions,
                    own,
                    files,
                    models[code],
                )
                for number, files in enumerate(groups[code], 1)
            ]
            for code, own in prepared.counted.items()
        },
    )
    merged = stages.run_one_each(
        "Merge sources",
        {
            code: stages.job(
                f"Merge sources ({code})",
                merge_sources,
                own,
                judged[code],
                models[code],
                stages.budget(len(models)),
            )
            for code, own in prepared.counted.items()
        },
    )
    return {code: [*judged[code], merged[code]] for code in judged}


def _files(outputs: Sequence[Path], pattern: str) -> list[Path]:
    return [file for output in outputs for file in sorted(output.glob(pattern))]


def _collect(
    stages: Stages, prepared: Prepared, models: dict[str, Path], judged: dict[str, list[Path]]
) -> list[Path]:
    options = (prepared.translations, stages.settings.detailed_hypernyms, stages.budget(len(models)))
    jobs = [
        stages.job(
            f"Collect relations ({code})",
            collect_relations,
            *(
                own.corpus,
                _files(judged[code], JUDGED),
                _files(judged[code], ADDED),
                models[code] / VERDICTS,
                *options,
            ),
        )
        for code, own in prepared.counted.items()
    ]
    return stages.run("Collect relations", jobs)


def _copy_for_scoring(folder: Path, models: dict[str, Path], judged: dict[str, list[Path]]) -> None:
    """The result must do without the cache."""
    (folder / "candidates").mkdir(parents=True, exist_ok=True)
    for code, model in models.items():
        shutil.copytree(model, folder / "models" / code, dirs_exist_ok=True)
        for number, file in enumerate(_files(judged[code], JUDGED)):
            shutil.copyfile(file, folder / "candidates" / f"{code}-{number:05}.parquet")


def build_result(
    prepared: Prepared,
    history: History,
    settings: Settings,
    execute: Execute,
    folder: Path,
    run_id: str,
    announce: Callable[[str], AbstractContextManager[object]] = nullcontext,
) -> Summary:
    """Trains the final models, judges every candidate, and fills the folder.

    `announce` is entered, with its name, around the one stage that is no job.
    """
    stages = Stages(settings, execute, dict(prepared.counts))
    lessons: dict[str, dict[str, Lessons]] = {code: {} for code in prepared.examples}
    for number, view in enumerate(Problem.load(prepared.problem).views):
        lessons[view.language][view.name] = lessons_by(history, number, history.best_round(number))
    models = _train_models(stages, prepared, lessons)
    judged = _judge(stages, prepared, models)
    collected = _collect(stages, prepared, models, judged)
    _copy_for_scoring(folder, models, judged)

    described = {code: json.loads((model / DESCRIPTION).read_bytes()) for code, model in models.items()}
    cuts = {code: model["cut"] for code, model in described.items()}
    meta = {"run_id": run_id, "precision": str(settings.precision), "cut": str(min(cuts.values()))}
    meta |= {f"cut {code}": str(cut) for code, cut in cuts.items()}
    relations, evidence, redirects = (
        _files(collected, f"{name}*.parquet") for name in ("relations", "evidence", "redirects")
    )
    with announce("Write the database"), stages.budget(1).connect(folder / FILE_NAME) as db:
        published = write_database(db, folder / FILE_NAME, relations, evidence, redirects, meta)
    views = [
        {"language": code, "view": view, "round": taught.round, **described[code]["held_out"][view]}
        for code, own in lessons.items()
        for view, taught in own.items()
    ]
    summary = Summary(
        published["relations"], {**stages.counts, "Publish": published}, prepared.notes, cuts, views
    )
    (folder / "summary.json").write_text(json.dumps(asdict(summary), indent=1))
    return summary
