"""Plans the stages that read the inputs and find candidates in them."""

from pathlib import Path

from costar_core.candidates.mentions import TEXT_SOURCES
from costar_core.languages import CODES
from costar_core.pipeline.counting import Corpus
from costar_core.pipeline.inputs import Inputs
from costar_core.pipeline.reading import collect_known_terms, match_patterns, read_dump_shard, read_text_shard
from costar_core.pipeline.shard_tables import table_file, table_files
from costar_core.pipeline.stages import Stages
from costar_core.sources.documents import split_text
from costar_core.sources.dumps import split_dump
from costar_core.workspace.folder import Workspace


def _read_shards(stages: Stages, inputs: Inputs) -> tuple[list[Path], list[Path]]:
    """The outputs of the dumps' shards and of the text's."""
    settings, dictionary = stages.settings, stages.settings.mecab_dictionary
    cache = Workspace.at(settings.workspace).cache
    dump_jobs = [
        stages.job(
            f"Read {dump.name}, part {number}",
            read_dump_shard,
            *(shard, site, settings.accept_truncated, dictionary),
            digests=inputs.digests_of(dump, dictionary),
        )
        for dump, site in inputs.dumps.items()
        for number, shard in enumerate(split_dump(dump, scratch=cache), 1)
    ]
    text_jobs = [
        stages.job(
            f"Read text from {shard.paths[0].name}",
            read_text_shard,
            *(shard, dictionary),
            digests=inputs.digests_of(*shard.paths, dictionary),
        )
        for shard in split_text(
            inputs.texts, scratch=cache, encoding=settings.encoding, text_field=settings.text_field
        )
    ]
    outputs = stages.run("Read", dump_jobs + text_jobs)
    return outputs[: len(dump_jobs)], outputs[len(dump_jobs) :]


def find_candidates(stages: Stages, inputs: Inputs) -> dict[str, Corpus]:
    """The corpus of each language that has candidates."""
    dumps, texts = _read_shards(stages, inputs)
    dictionary = stages.settings.mecab_dictionary
    sources = [source for source in TEXT_SOURCES if source in stages.settings.sources]
    shards = {
        code: own for code in CODES if (own := [shard for shard in dumps + texts if (shard / code).exists()])
    }
    known = stages.run_one_each(
        "Collect known terms",
        {
            code: stages.job(
                f"Collect known terms ({code})",
                collect_known_terms,
                code,
                [shard for shard in own if shard in dumps],
                stages.budget(len(shards)),
            )
            for code, own in shards.items()
        },
    )
    matched = stages.run_by_language(
        "Match patterns",
        {
            code: [
                stages.job(
                    f"Match patterns ({code}), part {number}",
                    match_patterns,
                    code,
                    shard,
                    known[code],
                    dictionary,
                    sources,
                    digests=inputs.digests_of(dictionary),
                )
                for number, shard in enumerate(own, 1)
                if sources and table_file(shard, code, "sentences").exists()
            ]
            for code, own in shards.items()
        },
    )
    return {
        code: Corpus(code, tuple(own), tuple(files), tuple(sorted(set(stages.settings.sources))))
        for code, own in shards.items()
        if (files := table_files(own + matched[code], code, "mentions"))
    }
