"""The one settings model behind the flags, the TOML file and the form in Prefect's UI."""

import codecs
import os
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, field_validator

Source = Literal["layout", "table", "category", "pattern", "definition", "apposition"]
Wiki = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]*wik[a-z]*$")]

#: The settings that name files or folders.
PATH_SETTINGS = (
    "dump", "text", "labels", "test_labels", "dictionary", "wordnet", "mecab_dictionary", "workspace"
)  # fmt: skip

_GB_FOR_A_JOB = 1.0
_GB_FOR_PREFECT = 1.0  # the flow's process and the server


def _default_workspace() -> Path:
    return Path(os.environ.get("COSTAR_WORKSPACE") or "costar-workspace")


class Settings(BaseModel):
    """What to read, and how to learn from it."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    dump: list[Path] = Field([], description="MediaWiki XML dumps, plain or compressed, whole or in parts.")
    wiki: list[Wiki] = Field([], description="Wikis whose newest export to download, such as jawiki.")
    text: list[Path] = Field([], description="Text files, folders, globs or archives.")
    labels: list[Path] = Field([], description="Label files, with hyponym, hypernym and label columns.")
    test_labels: list[Path] = Field(
        [], description="Label files whose pairs are kept out of all training, to measure on them."
    )
    dictionary: list[Path] = Field(
        [], description="Translations between two languages: langlinks.sql, a two-column file, or EDICT."
    )
    wordnet: Path | None = Field(None, description="A folder with WordNet's nouns and hypernym links.")
    mecab_dictionary: Path | None = Field(None, description="A MeCab user dictionary for Japanese terms.")
    workspace: Path = Field(
        default_factory=_default_workspace, description="The folder for state and results."
    )

    text_field: str = Field("text", description="The field or column that holds a record's text.")
    encoding: str | None = Field(None, description="The encoding of text files. Detected when empty.")
    accept_truncated: bool = Field(False, description="Use the readable part of a dump that is cut short.")
    mirror: str = Field(
        "https://dumps.wikimedia.org", pattern=r"^https?://", description="Where to download dumps from."
    )

    sources: list[Source] = Field(
        list(get_args(Source)), min_length=1, description="Where to look for candidates."
    )
    precision: float = Field(0.9, gt=0, lt=1, description="The share of published relations to be true.")
    starter_labels: bool = Field(True, description="Train on the labels that ship with costar too.")
    automatic_labels: bool = Field(
        True, description="Make labels from definitions and categories, where they raise the held-out score."
    )
    detailed_hypernyms: bool = Field(True, description="Also derive hypernyms such as 黒澤明の作品.")

    alpha: float = Field(1.0, ge=0, description="α: a teacher must be more confident than this.")
    beta: float = Field(0.3, ge=0, description="β: a student less confident than this is overruled.")
    theta: float = Field(1.0, ge=0, description="θ: stands for both α and β between languages.")
    top_n: int = Field(900, ge=1, description="TopN: the most that a teacher offers in one round.")
    max_rounds: int = Field(100, ge=0, description="The most rounds after round 0.")
    sigma_tolerance: float = Field(0.001, ge=0, description="σ is stable when it changes by less than this.")
    sigma_rounds: int = Field(3, ge=1, description="Stop when σ is stable for this many rounds running.")
    patience: int = Field(
        4, ge=0, description="Stop after this many rounds with no gain on held-out labels. 0 never stops."
    )
    max_common_instances: int = Field(1_000_000, ge=1, description="The cap on common instances.")
    category_depth: int = Field(4, ge=1, le=10, description="How far up a category counts as an ancestor.")
    noun_classes: int = Field(500, ge=2, description="The most noun classes to learn.")
    sample_sentences: int = Field(
        60_000, ge=100, description="Sentences tagged in each language, for verb arguments and collocations."
    )
    page_links: bool = Field(True, description="Also translate by the cross-language links inside pages.")
    translation_ambiguity: int = Field(
        5, ge=0, description="Use only terms with fewer translations than this. 0 sets no limit."
    )
    seed: int = Field(0, ge=0, description="Seeds every sample.")

    workers: int | None = Field(
        None, ge=1, description="Worker processes. When empty, as many as the CPUs and the memory allow."
    )
    memory_gb: float = Field(4.0, ge=1, description="The memory for all processes together, in GB.")
    dask_scheduler: str | None = Field(None, description="A Dask scheduler's address, to run tasks there.")
    keep_results: int = Field(3, ge=1, description="How many finished runs to keep.")
    min_share: float = Field(
        0.5,
        ge=0,
        le=1,
        description="A scheduled run with less than this share of the last one's relations waits.",
    )

    @field_validator("wordnet", "mecab_dictionary", "encoding", "workers", "dask_scheduler", mode="before")
    @classmethod
    def _empty_is_absent(cls, value: Any) -> Any:
        # TOML has no null, and a cleared field of a form arrives as "".
        return None if value == "" else value

    @field_validator("dump", "wiki", "text", "labels", "test_labels", "dictionary", "sources", mode="before")
    @classmethod
    def _one_is_a_list(cls, value: Any) -> Any:
        values = [value] if isinstance(value, str | os.PathLike) else value
        # An empty path would stand for the whole current folder.
        return [item for item in values if item != ""] if isinstance(values, list) else values

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, name: str | None) -> str | None:
        try:
            codecs.lookup(name or "utf-8")
        except LookupError:
            raise ValueError("should be an encoding such as utf-8, utf-16, cp932 or euc-jp") from None
        return name

    @property
    def worker_count(self) -> int:
        """`workers`, or as many as the memory and the CPUs allow, a container's limit included."""
        if self.workers:
            return self.workers
        from joblib import cpu_count

        return max(1, min(cpu_count(), int((self.memory_gb - _GB_FOR_PREFECT) / _GB_FOR_A_JOB)))

    def located(self, folder: Path) -> "Settings":
        """These settings with every path absolute, taking relative ones from `folder`."""
        return self.model_copy(update={name: locate(getattr(self, name), folder) for name in PATH_SETTINGS})


def locate(paths: Path | list[Path] | None, folder: Path) -> Path | list[Path] | None:
    """The value of a path setting, made absolute from `folder`. Links are left as they are."""
    if isinstance(paths, list):
        return [folder.absolute() / path.expanduser() for path in paths]
    return paths and folder.absolute() / paths.expanduser()
