import bz2
import csv
import gzip
import io
import json
import lzma
import os
import tarfile
import zipfile
from collections import Counter
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st
from texts import read, write

from costar_core.errors import InputError
from costar_core.sources import formats, limits
from costar_core.sources.compression import zstd
from costar_core.sources.documents import find_text_files, split_text

PACKERS = {"": bytes, ".gz": gzip.compress, ".bz2": bz2.compress, ".xz": lzma.compress, ".zst": zstd.compress}
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))


def json_lines(records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


@pytest.mark.parametrize("suffix", PACKERS)
def test_json_lines_in_any_compression(tmp_path, suffix):
    content = json_lines([{"id": "B1", "title": "犬", "text": "一。\n\n二。", "url": "u"}, {"text": "Two."}])
    counts = Counter()
    documents = read(
        write(tmp_path / f"kyoto.jsonl{suffix}", PACKERS[suffix](content.encode())), counts=counts
    )
    assert [each[:4] for each in documents] == [
        ("kyoto:B1", "犬", "一。\n\n二。", "u"),
        ("kyoto:2", "", "Two.", ""),
    ]
    assert counts == {"documents": 2}


@pytest.mark.parametrize(
    ("name", "content", "field"),
    [
        ("a.jsonl", '\ufeff{"Body": "One."}\r\n\r\n{"Body": ["Two."]}', "body"),
        ("a.json", '{"meta": {"body": "One."}}\r{"meta": {"body": "Two."}}', "meta.body"),
        ("a.json", '[\n {"text": "One."},\n {"text": "Two."}\n]', "text"),
        ("a.json", '{"data": [{"text": "One."}, {"text": "Two."}]}', "text"),
        ("wiki_00", '{"text": "One."}\n{"text": "Two."}\n', "text"),
        ("a.csv", 'My export\nn;Body\n1;"One."\n;\n2;Two.\n', "Body"),
        ("a.tsv", "text\nOne.\nTwo.\n", "text"),
    ],
)
def test_records_by_a_named_field(tmp_path, name, content, field):
    assert [each.text for each in read(write(tmp_path / name, content), text_field=field)] == ["One.", "Two."]


def test_bad_records_are_counted_and_named(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 10**6)
    lines = ['{"text": "a \\ud83d"}', "{oops", '{"id": 7}', "[" * 9999, "x" * 2_500_000, '"b"']
    counts = Counter()
    assert [each.text for each in read(write(tmp_path / "a.jsonl", "\n".join(lines)), counts=counts)] == [
        "a ?",
        "b",
    ]
    assert counts == {
        "documents": 2,
        "skipped: line that isn't JSON (a:2)": 1,
        "skipped: line that isn't JSON (a:4)": 1,
        "skipped: record without text (a:7)": 1,
        "skipped: document over 1 MB (a.jsonl)": 1,
    }


@pytest.mark.parametrize("suffix", [".csv", ".parquet"])
def test_a_large_table_gives_the_same_documents_in_several_shards(tmp_path, suffix):
    rows = [{"title": f"T{n}", "body": f'Row {n},\n"quoted".'} for n in range(300)]
    path = tmp_path / f"rows{suffix}"
    if suffix == ".csv":
        with path.open("w", newline="") as file:
            csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
    else:
        pq.write_table(pa.Table.from_pylist(rows), path)
    whole = read(path, text_field="body")
    assert [each[:3] for each in whole] == [(f"rows:{n}", *row.values()) for n, row in enumerate(rows, 1)]
    assert read(path, text_field="body", shard_bytes=2000) == whole
    assert len(split_text([path], 2000, text_field="body")) > 3


@given(
    texts=st.lists(st.text("a犬 \n\r\u2028", max_size=40).map("x{}".format), min_size=1, max_size=30),
    shard_bytes=st.integers(30, 500),
    suffix=st.sampled_from(["", ".gz", ".bz2"]),
    encoding=st.sampled_from(["utf-8", "utf-16"]),
)
def test_each_record_is_read_by_one_shard(tmp_path_factory, texts, shard_bytes, suffix, encoding):
    content = json_lines({"text": text} for text in texts).encode(encoding)
    path = write(tmp_path_factory.mktemp("records") / f"a.jsonl{suffix}", PACKERS[suffix](content))
    documents = read(path, shard_bytes=shard_bytes)
    assert [each.text for each in documents] == texts
    assert len({each.id for each in documents}) == len(texts)


def test_a_folder_skips_and_counts_what_is_no_text(tmp_path):
    files = {"a.txt": "A.", "sub/NOTES": "B.", ".git/HEAD": "ref", "logo.png": PNG, "empty.txt": ""}
    files |= {"site.css": "p {}", "package.json": '{"name": "x"}', "wiki.xml": "<mediawiki>"}
    for name, content in files.items():
        write(tmp_path / name, content)
    (tmp_path / "sub" / "loop").symlink_to(tmp_path)
    counts = Counter()
    assert [each.id for each in read(tmp_path, tmp_path / "a.txt", counts=counts)] == ["a.txt", "NOTES"]
    assert set(counts) == {
        "documents",
        "skipped: hidden file or folder (.git)",
        "skipped: file that isn't text (logo.png)",
        "skipped: file that isn't text (site.css)",
        "skipped: empty file (empty.txt)",
        "skipped: table without the text field (package.json)",
        "skipped: dump among text files (wiki.xml)",
    }


def test_the_workspace_is_read_only_where_it_is_named(tmp_path):
    own, inside = write(tmp_path / "a.txt", "A."), write(tmp_path / "work/demo/b.txt", "B.")
    write(tmp_path / "work/cache/c.parquet", "PAR1")
    for paths, files in [([tmp_path], [own]), ([tmp_path / "**"], [own]), ([inside.parent], [inside])]:
        assert find_text_files(paths, Counter(), workspace=tmp_path.resolve() / "work") == files


def test_a_glob_and_namesakes(tmp_path):
    for name in ("x/a.txt", "y/z/a.txt", "b[1].txt", "c.md"):
        write(tmp_path / name, "Text.")
    assert [each.id for each in read(tmp_path / "**/*.txt")] == ["b[1].txt", "x/a.txt", "y/z/a.txt"]
    assert len(read(tmp_path / "b[1].txt")) == 1


def test_only_a_parallel_corpus_shares_ids(tmp_path):
    def ids(*texts):
        files = [
            write(tmp_path / f"{n}/k.jsonl", json_lines([{"id": 1, "text": t * 9}]))
            for n, t in enumerate(texts)
        ]
        return [each.id for each in read(*files)]

    assert ids("A dog. ", "犬である。") == ["k:1", "k:1"]
    assert ids("A dog. ", "A cat. ") == ["0/k.jsonl:1", "1/k.jsonl:1"]


@pytest.mark.parametrize("name", ["docs.zip", "docs.tar", "docs.tar.gz", "docs.tar.zst"])
def test_an_archive_reads_like_a_folder(tmp_path, name):
    members = {
        "../犬.txt": "犬は動物である。".encode("cp932"),
        "b.jsonl.gz": gzip.compress(b'{"text": "B."}'),
    }
    members |= {"__MACOSX/._b": b"x", "logo.png": PNG}
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(packed, "w")
        if name.endswith("zip")
        else tarfile.open(fileobj=packed, mode="w") as archive
    ):
        for member, content in members.items():
            if name.endswith("zip"):
                archive.writestr(member, content)
            else:
                item = tarfile.TarInfo(member)
                item.size = len(content)
                archive.addfile(item, io.BytesIO(content))
    path = write(tmp_path / name, PACKERS.get(Path(name).suffix, bytes)(packed.getvalue()))
    counts = Counter()
    documents = read(path, counts=counts, scratch=tmp_path / "cache")
    assert [(each.id, each.text) for each in documents] == [
        (f"{name}/../犬.txt", "犬は動物である。"),
        (f"{name}/b.jsonl.gz:1", "B."),
    ]
    assert counts[f"skipped: file that isn't text ({name}/logo.png)"] == 1
    assert not list(tmp_path.rglob("犬.txt"))
    before = split_text([path])
    os.utime(path, (1, 1))
    assert repr(split_text([path])) == repr(before)
    assert before[0].paths == (path,)


def test_an_archive_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FREE_EXPANSION_BYTES", 1000)
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("a.txt", "a" * 10**6)
    with pytest.raises(InputError, match="500 times its size"):
        read(tmp_path / "a.zip")


def test_small_files_share_shards_that_one_file_hardly_moves(tmp_path):
    def shards():
        return {shard.paths for shard in split_text(sorted(tmp_path.iterdir()), 200_000)}

    for number in range(600):
        write(tmp_path / f"{number}.txt", "Some text.")
    before = shards()
    write(tmp_path / "1a.txt", "New.")
    write(tmp_path / "400.txt", "Edited. " * 50)
    assert 10 < len(before) < 50
    assert 1 <= len(shards() - before) <= 3


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("missing.txt", None, "Can't read .*missing.txt"),
        ("*.txt", None, "matches no text file"),
        ("a.txt", " \n", "is empty"),
        ("a.pdf", "%PDF-1.7\n", "is not text"),
        ("a.txt.gz", b"\x1f\x8b" + bytes(50), "corrupt"),
        ("a.txt.gz", gzip.compress(b"Some text.")[:12], "cut short"),
        ("a.zip", b"PK\x03\x04 broken", "can't be unpacked"),
        ("a.parquet", "PAR1", "not a readable Parquet"),
        ("a.jsonl", "plain words", "line 1: this is not JSON"),
        ("a.jsonl", '{"id": 1, "body": "x"}', "fields are: id, body. .*--text-field"),
        ("a.csv", "id,body\n1,x", "id, body. .*--text-field"),
        ("a.xml.bz2", bz2.compress(b'<mediawiki xml:lang="ja">'), "--dump"),
    ],
)
def test_a_named_file_that_cannot_be_read_is_refused_at_once(tmp_path, name, content, message):
    path = tmp_path / name if content is None else write(tmp_path / name, content)
    with pytest.raises(InputError, match=message):
        find_text_files([path], Counter())


def test_a_missing_extra_gives_its_install_command(tmp_path, monkeypatch):
    monkeypatch.setattr(formats, "find_spec", lambda module: None)
    write(tmp_path / "a.html", "<p>Text.</p>")
    with pytest.raises(InputError, match=r'pip install "\.\[web\]"'):
        find_text_files([tmp_path], Counter())


@pytest.mark.parametrize("name", ["long.txt", "long.jsonl"])
@pytest.mark.parametrize(
    ("encoding", "last"),
    [
        ("utf-8", "Café in Kyōto."),
        ("cp1252", "Cheeses such as Gruyère and Comté."),
        ("cp932", "リンゴや梨などの果物を食べた。"),
        ("euc-jp", "リンゴや梨などの果物を食べた。"),
    ],
)
def test_text_after_a_long_start_in_ascii_keeps_its_letters(tmp_path, name, encoding, last):
    texts = ["Plain words, and nothing else."] * 2500 + [last]
    content = json_lines({"text": text} for text in texts) if name.endswith("l") else "\n\n".join(texts)
    assert read(write(tmp_path / name, content.encode(encoding)))[-1].text.endswith(last)


def test_a_record_loses_a_terminals_colour_codes(tmp_path):
    content = json_lines([{"text": "\x1b[32mThe poet Keats.\x1b[0m"}])
    assert read(write(tmp_path / "log.jsonl", content.encode()))[0].text == "The poet Keats."
