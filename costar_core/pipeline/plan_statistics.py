"""Plans the stages that count over each language's corpus."""

from pathlib import Path

from costar_core.pipeline.counting import (
    Corpus,
    count_terms,
    describe_instances,
    partition_count,
    partition_mentions,
)
from costar_core.pipeline.inputs import Inputs
from costar_core.pipeline.labelling import Counted
from costar_core.pipeline.stages import Stages
from costar_core.pipeline.tagging import SENTENCES_IN_A_JOB, sample_sentences, tag_sentences
from costar_core.sources.wordnet import wordnet_files
from costar_core.workspace.cache import counts_of


def _tag_samples(stages: Stages, inputs: Inputs, corpora: dict[str, Corpus]) -> dict[str, list[Path]]:
    settings, dictionary = stages.settings, stages.settings.mecab_dictionary
    samples = stages.run_one_each(
        "Sample sentences",
        {
            code: stages.job(
                f"Sample sentences ({code})",
                sample_sentences,
                code,
                corpus.shards,
                settings.sample_sentences,
                settings.seed,
                stages.budget(len(corpora)),
            )
            for code, corpus in corpora.items()
        },
    )
    return stages.run_by_language(
        "Tag sentences",
        {
            code: [
                stages.job(
                    f"Tag sentences ({code}) from {start:,}",
                    tag_sentences,
                    code,
                    sample,
                    start,
                    dictionary,
                    digests=inputs.digests_of(dictionary),
                )
                for start in range(0, counts_of(sample)["sentences sampled"], SENTENCES_IN_A_JOB)
            ]
            for code, sample in samples.items()
        },
    )


def _describe(
    stages: Stages, corpora: dict[str, Corpus], statistics: dict[str, Path]
) -> dict[str, list[Path]]:
    """Each language's partitions of described instances."""
    jobs = {}
    for code, corpus in corpora.items():
        options = (partition_count(corpus), stages.budget(len(corpora)))
        jobs[code] = stages.job(f"Partition mentions ({code})", partition_mentions, corpus, *options)
    parts = {
        code: sorted(output.glob("mentions/*"))
        for code, output in stages.run_one_each("Partition mentions", jobs).items()
    }
    budget = stages.budget(sum(map(len, parts.values())))
    return stages.run_by_language(
        "Count candidates",
        {
            code: [
                stages.job(
                    f"Count candidates ({code}), part {number}",
                    describe_instances,
                    part,
                    statistics[code],
                    budget,
                )
                for number, part in enumerate(own, 1)
            ]
            for code, own in parts.items()
        },
    )


def count_corpora(stages: Stages, inputs: Inputs, corpora: dict[str, Corpus]) -> dict[str, Counted]:
    """The statistics and the described instances of each language that has any."""
    settings, tagged = stages.settings, _tag_samples(stages, inputs, corpora)
    wordnet = wordnet_files(settings.wordnet) if settings.wordnet else []
    options = (settings.sample_sentences, settings.noun_classes, settings.seed, settings.wordnet)
    statistics = stages.run_one_each(
        "Count terms",
        {
            code: stages.job(
                f"Count terms ({code})",
                count_terms,
                corpus,
                tuple(tagged[code]),
                *options,
                stages.budget(len(corpora)),
                digests=inputs.digests_of(*wordnet),
            )
            for code, corpus in corpora.items()
        },
    )
    partitions = _describe(stages, corpora, statistics)
    return {
        code: Counted(corpus, statistics[code], tuple(partitions[code]))
        for code, corpus in corpora.items()
        if partitions[code]
    }
