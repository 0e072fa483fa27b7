import gzip
import io
import textwrap
from collections import Counter

import pytest
from texts import read, write
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from costar_core.candidates.document_languages import by_language
from costar_core.sources import limits
from costar_core.sources.passages import Document
from costar_core.sources.plain_text import unwrap

ENGLISH = [
    "The market sells fruits such as apples, pears and quinces, which Dr. Hale of New York brings in from "
    "well-known orchards in the hills. It opens at dawn, and most of the stalls are empty by noon.",
    "Volcanoes such as Etna and Stromboli are watched day and night by an institute in Catania.",
]
JAPANESE = [
    "　市場ではリンゴや梨などの果物が売られており、その多くは近くの山の果樹園から"
    "毎朝トラックで運ばれてくる。昼には売り切れる。",
    "　桜島や阿蘇山などの火山は、気象庁の観測所が昼も夜も休まずに見張っている。",
]
OUTLINE = (("==", "Citrus"), ("*", "Orange"), ("*#", "Blood orange"), ("*", "Yuzu"))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("犬は動物だ。", encoding) for encoding in ("utf-8-sig", "utf-16", "cp932", "euc-jp", "iso2022_jp")]
    + [
        (text, "cp1252")
        for text in ("A café is a shop.", "It’s “fine”.", "Zürich – a city.", "A naïve résumé.")
    ]
    + [("A dog is an animal.", "utf-16-le")],
)
def test_short_files_in_any_encoding(tmp_path, text, encoding):
    assert read(write(tmp_path / "a.txt", text.encode(encoding)))[0].text == text


@pytest.mark.parametrize("stray", [b"\xff", b"\x92", b"\xe9", b"\xa0"])
@pytest.mark.parametrize(
    "text",
    ["Cheeses such as Gruyère.", "“Crème brûlée” is a dessert — Zoë’s own.", "リンゴなどの果物を食べる。"],
)
def test_a_stray_byte_in_utf8_spoils_only_itself(tmp_path, text, stray):
    path = write(tmp_path / "a.txt", b"It" + stray + b"s so.\n\n" + text.encode())
    assert read(path)[0].text == f"It\ufffds so.\n{text}"


@pytest.mark.parametrize("plain", ["Fruits such as {}figs{}.", "{}リンゴ{}などの果物。"])
def test_colour_codes_are_dropped(tmp_path, plain):
    path = write(tmp_path / "a.txt", plain.format("\x1b[01;31m\x1b[K", "\x1b[m"))
    assert read(path)[0].text == plain.format("", "")


def test_a_named_encoding_overrules(tmp_path):
    assert read(write(tmp_path / "a.txt", "Собака.".encode("koi8-r")), encoding="KOI8-R")[0].text == "Собака."


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("paragraphs", "width"), [(ENGLISH, 40), (ENGLISH, 72), (JAPANESE, 20), (JAPANESE, 35)]
)
def test_wrapped_paragraphs_are_joined(tmp_path, paragraphs, width, ending):
    between = ending * (2 if paragraphs is ENGLISH else 1)
    text = between.join(ending.join(textwrap.wrap(paragraph, width)) for paragraph in paragraphs)
    assert read(write(tmp_path / "a.txt", text))[0].text == "\n".join(map(str.strip, paragraphs))


@pytest.mark.parametrize(
    "lines",
    [
        [
            "Fruits of the northern hemisphere",
            "An apple is a fruit that keeps.",
            "A pear is a fruit that won't.",
        ],
        ["果物", "リンゴは寒い土地でよく育つ果物である。", "梨", "梨は秋に実る、水気の多い果物である。"],
        ["fruits such as apples are sold here", "volcanoes such as etna are watched"],
        ["We sell these fruits at the market:", "- apples from the northern orchards", "- pears.", "- figs"],
        ["Markets", *ENGLISH],
    ],
)
def test_a_sentence_or_a_paragraph_a_line_stays(lines):
    assert unwrap("\n".join(lines)) == "\n".join(lines)


@pytest.mark.parametrize(
    "sentence", ["Fruits such as pears are sweet. ", "梨などの果物は甘い。", "no marks here\n"]
)
def test_a_book_on_one_line_is_shared_out_between_sentences(tmp_path, sentence):
    count = 4_000_000 // len(sentence.encode())
    documents = read(write(tmp_path / "book.txt", sentence * count), shard_bytes=2_000_000)
    assert len({each.id for each in documents}) == len(documents) > 2
    assert sum(each.text.count(sentence.strip()) for each in documents) == count


def test_a_stretch_without_sentences_is_skipped(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 2 * 10**6)
    counts = Counter()
    path = write(tmp_path / "a.txt", "Start.\n" + "A" * 4 * 10**6 + "\n\nThe end.")
    assert [each.text for each in read(path, counts=counts)] == ["The end."]
    assert counts["skipped: document over 2 MB (a.txt)"] == 1


def test_each_paragraph_of_a_bilingual_document_is_read_in_its_language(tmp_path):
    documents = read(write(tmp_path / "a.txt", "\n".join(ENGLISH * 10 + JAPANESE * 20)))
    texts = {code: each.text for code, (each,) in by_language(documents, Counter()).items()}
    assert texts == {"en": "\n".join(ENGLISH * 10), "ja": "\n".join(JAPANESE * 20)}


def test_a_quotation_in_another_language_is_counted():
    counts = Counter()
    documents = [Document("a", "", "\n".join([*JAPANESE * 40, "All is well.", "Windows 10"]))]
    assert by_language(documents, counts) == {"ja": documents}
    assert counts == {"skipped: paragraph quoted in another language (a)": 1}


@pytest.mark.parametrize("name", ["a.jsonl", "a"])
@pytest.mark.parametrize("ending", ["},", "} , ", ",}", ", },"])
def test_a_record_with_a_trailing_comma_reads_as_the_clean_one(tmp_path, name, ending):
    content = "".join(f'{{"text": "{text}"{ending}\n' for text in ("a,}", "b"))
    assert [each.text for each in read(write(tmp_path / name, content))] == ["a,}", "b"]


def test_a_list_without_kana_is_japanese_and_chinese_is_not(tmp_path):
    listed = read(write(tmp_path / "a.md", "# 都道府県\n" + "- 北海道\n- 青森県\n- 岩手県\n" * 5))
    chinese = read(write(tmp_path / "b.txt", "苹果是一种水果，它们在很多国家都有种植。"))
    assert by_language(listed + chinese, Counter()) == {"ja": listed}


def test_markdown(tmp_path):
    source = """\
        ---
        title: Unused
        ---
        # Fruit
        Fruits **such as** [apples](x.md)![photo](a.png) and
        pears. 梨などの
        果物。
        ```
        code
        ```
        Citrus
        ------
        - Orange
          1. Blood <b>orange</b>

        - [x] Yuzu

          A sour one.
        """
    (document,) = read(write(tmp_path / "a.md", textwrap.dedent(source)))
    assert (document.title, document.outline) == ("Fruit", OUTLINE)
    assert document.text.split("\n")[0] == "Fruits such as apples and pears. 梨などの果物。"
    assert "code" not in document.text
    assert read(write(tmp_path / "Trees.md", "- Oak"))[0].title == "Trees"


def page(prose):
    menu = "".join(f'<li><a href="/{n}">Menu {n}</a>' for n in range(5))
    return f"""<!DOCTYPE html><title>Fruit | Our shop</title><script>var x</script><nav>Home</nav>
        <div class="menu"><ul>{menu if len(prose) > 500 else ""}</ul></div><main>{prose}<h2>Citrus</h2>
        <ul><li><p>Orange</p><ol><li>Blood
        orange</ol><li><a href="y">Yuzu</a></ul></main><footer>All rights reserved</footer>"""


@pytest.mark.parametrize("paragraphs", [ENGLISH[1:], ENGLISH * 3, [each.strip() for each in JAPANESE * 6]])
def test_html_gives_its_main_text_and_its_outline(tmp_path, paragraphs):
    prose = "".join(f"<p>{each}</p>" for each in paragraphs).replace("梨", "<ruby>梨<rt>なし</rt></ruby>\n")
    (document,) = read(write(tmp_path / "a.html", page(prose).encode("cp932")))
    assert (document.title, document.outline) == ("Fruit", OUTLINE)
    assert document.text.split("\n") == [*paragraphs, "Orange", "Blood orange", "Yuzu"]


@pytest.mark.parametrize("shard_bytes", [10**6, 700])
def test_warc_and_wet(tmp_path, shard_bytes):
    packed = io.BytesIO()
    writer = WARCWriter(packed)
    for status, kind, content in [
        ("200 OK", "text/html", page(JAPANESE[1]).encode("euc-jp")),
        ("404 Not Found", "text/html", b"<p>Gone.</p>"),
        ("200 OK", "image/png", b"\x89PNG"),
        ("", "text/plain", b"One.\nTwo."),
    ]:
        headers = StatusAndHeaders(status, [("Content-Type", kind)], "HTTP/1.1") if status else None
        details = {"payload": io.BytesIO(content), "length": len(content), "http_headers": headers}
        details["warc_content_type"] = "" if status else kind
        writer.write_record(
            writer.create_warc_record("http://a.example/", "response" if status else "conversion", **details)
        )
    counts = Counter()
    web, wet = read(write(tmp_path / "a.warc.gz", packed.getvalue()), counts=counts, shard_bytes=shard_bytes)
    assert (web.url, web.outline, wet.text) == ("http://a.example/", OUTLINE, "One.\nTwo.")
    assert web.text.startswith(JAPANESE[1].strip())
    assert counts.total() == 4


def test_wikiextractor(tmp_path):
    article = (
        '<doc id="{0}" url="http://w.example/?curid={0}" title="AT&amp;T">\nAT&amp;T\n\nA firm.\n</doc>\n'
    )
    path = write(tmp_path / "AA/wiki_00.gz", gzip.compress("".join(map(article.format, range(40))).encode()))
    expected = [(f"wiki_00:{n}", "AT&T", "A firm.", f"http://w.example/?curid={n}") for n in range(40)]
    assert [each[:4] for each in read(path)] == [each[:4] for each in read(path, shard_bytes=300)] == expected


@pytest.mark.parametrize(("space", "ending"), [(" ", "\n"), (" ", " \r\n"), (" ", "\xa0\n"), ("\xa0", "\n")])
def test_knp(tmp_path, space, ending):
    source = """\
        # S-ID:doc1-1
        * 1P
        + 1P
        梨 なし 梨 名詞 6 普通名詞 1 * 0 * 0 NIL
        や や や 助詞 9 接続助詞 3 * 0 * 0 NIL
        * 2D
        + 2D
        桃 もも 桃 名詞 6 普通名詞 1 * 0 * 0 NIL
        を を を 助詞 9 格助詞 1 * 0 * 0 NIL
        * -1D
        + -1D
        栽培 さいばい 栽培 名詞 6 サ変名詞 2 * 0 * 0 NIL
        した した する 動詞 2 * 0 サ変動詞 16 タ形 10 NIL
        EOS
        """
    counts = Counter()
    content = (textwrap.dedent(source) + "* broken\nEOS\n").replace(" ", space).replace("\n", ending)
    (document,) = read(write(tmp_path / "a.knp", content), counts=counts)
    assert (document.id, document.text) == ("a:doc1", "梨や桃を栽培した")
    assert document.arguments == ([("梨", "栽培する", "を"), ("桃", "栽培する", "を")],)
    assert counts["skipped: sentence that isn't KNP (a:2)"] == 1


def test_conllu(tmp_path):
    words = ["Farmers farmer NOUN 2 nsubj", "sold sell VERB 0 root", "apple apple NOUN 4 compound"]
    words += ["trees tree NOUN 2 obj", "in in ADP 6 case", "Kent Kent PROPN 2 obl"]
    rows = (
        "{}\t{}\t{}\t{}\t_\t_\t{}\t{}\t_\t_\n".format(n, *word.split()) for n, word in enumerate(words, 1)
    )
    (document,) = read(write(tmp_path / "a.conllu", "".join(rows)))
    assert document.text == "Farmers sold apple trees in Kent"
    assert document.arguments == (
        [("Farmers", "sell", "subject"), ("apple trees", "sell", "object"), ("Kent", "sell", "in")],
    )


@pytest.mark.parametrize(
    ("name", "sentences"), [("wikipedia-annotated.knp.gz", 1878), ("ja_gsd-ud-dev.conllu.gz", 507)]
)
def test_real_parsed_corpora(shared, name, sentences):
    counts = Counter()
    parsed = [
        each
        for document in read(shared / "corpus/formats" / name, counts=counts)
        for each in document.arguments
    ]
    assert (len(parsed), list(counts)) == (sentences, ["documents"])
    assert sum(role == "を" for each in parsed for _, _, role in each) > sentences / 5


def test_a_page_nested_past_the_limit_is_skipped_and_named(tmp_path):
    for name, depth in [("a.html", 2000), ("b.html", 2100)]:
        write(tmp_path / name, "<div>" * depth + ENGLISH[0] * 3)
    counts = Counter()
    assert [each.text for each in read(tmp_path, counts=counts)] == [ENGLISH[0] * 3]
    assert counts["skipped: web page nested too deeply (b.html)"] == 1
