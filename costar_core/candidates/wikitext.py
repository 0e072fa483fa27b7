"""Wikitext without what a reader doesn't see: comments, references, templates, images and tags.

Every expression here is possessive or stops at the next opening mark, so unbalanced markup takes linear time.
"""

import html
import re
from functools import lru_cache
from typing import NamedTuple

from costar_core.languages.markup import Markup

MAX_TEMPLATE_DEPTH = 20
# mwparserfromhell can take minutes on a long or deeply nested fragment.
_MAX_PARSED_CHARS = 5_000

# Stand-ins for a citation template and a line break. XML can't hold either character.
CITATION = "\x01"
BREAK = "\x02"

LINK = r"\[\[[^\[\]]*+\]\]"
LINK_PARTS = re.compile(r"\[\[([^\[\]|\n]++)(?:\|([^\[\]\n]*+))?\]\]")

_UNSEEN_TAGS = (
    "ref|references|nowiki|pre|math|chem|ce|source|syntaxhighlight|gallery|timeline|imagemap|score|graph"
    "|mapframe|hiero|templatedata|includeonly|script|style|inputbox|categorytree"
)
_TAG = re.compile(
    r"<(?:!--(?s:.*?)(?:-->|\Z)"
    rf"|({_UNSEEN_TAGS})\b[^<>]*+(?<!/)>(?>(?:[^<]++|<(?!/?\1\b))*)</\1\s*+>"
    # A sortable table hides its sort keys.
    r"|span\b(?=[^<>]*?(?:display *+: *+none|sortkey))[^<>]*+>(?>(?:[^<]++|<br\b)*)</span\s*+>"
    r"|(?!/?br\b)/?[a-z][a-z0-9]*+(?:[\s/][^<>]*+)?>)",
    re.IGNORECASE,
)
_BREAK_TAG = re.compile(r"</?[bB][rR]\b[^<>]*+>")
_INNERMOST_TEMPLATE = re.compile(r"\{\{(?!\{)([^{}|]*+)((?>(?:[^{}]++|\{(?!\{)|\}(?!\}))*))\}\}")
_ARGUMENT = re.compile(rf"\|((?>(?:[^|\[]++|{LINK}|\[)*))")
_NAMED = re.compile(r"\s*+([^=\[\]<{\n]++)=")
_LINK_START = re.compile(r"\[\[(?:[^\[\]|\n]*+\||:)?")
EXTERNAL_LINK = re.compile(r"\[(?:https?:|ftp:)?//[^\s\[\]]*+ *+([^\[\]\n]*+)\]")
_QUOTES = re.compile(r"''(?:'''|')?")
_SWITCH = re.compile(r"__[A-Z]++__")
_LANGUAGE_PREFIX = r"(?!wp:|mw:|voy:|doi:|hdl:|rfc:)(?:[a-z]{2,3}(?>(?:-[a-z]++)*)|simple)"
_LANGUAGE_LINK = re.compile(rf"\[\[({_LANGUAGE_PREFIX}):([^\[\]|\n]++)\]\]")
_LONGEST_PREFIX = 24
_LISTS = "{lines}"
_WIDTH = re.compile(r"[\d.]++ ?(?:em|px|%)?")
_FILE_NAMESPACES = (6, -2)
CATEGORY_NAMESPACE = 14


class PastLimit(Exception):
    """A page is past a stated limit. The message says which."""


class Visible(NamedTuple):
    """A page's wikitext with only links, quote marks, lists, tables and headings left in it."""

    text: str
    categories: list[tuple[str, str]]  # name and sort key
    templates: list[tuple[str, str]]  # those that show nothing: lower-case name, and `|`-led arguments
    unseen_links: str  # to files, categories and other languages


def plain(text: str) -> str:
    """What visible wikitext reads as."""
    if "[" in text:
        text = _LINK_START.sub("", text).replace("]]", "")
        if "//" in text:
            text = EXTERNAL_LINK.sub(r"\1", text)
    if "''" in text:
        text = _QUOTES.sub("", text)
    if "&" in text:
        text = unescape(text)
    return text.replace(BREAK, " ").replace(CITATION, "")


def unescape(text: str) -> str:
    """Text with its character references read."""
    try:
        return html.unescape(text).replace("\xa0", " ")
    except ValueError:  # a reference with thousands of digits
        return text


def page_name(target: str) -> str:
    """A link's target as the title of its page. It keeps its section, which is a sense of its own."""
    name = target.replace("_", " ").strip(" :")
    return name[0].upper() + name[1:] if name[:1].islower() else name


def template_arguments(arguments: str) -> tuple[list[str], dict[str, str]]:
    """A template's unnamed and named arguments."""
    if arguments.count("{|") == 1 and len(arguments) <= _MAX_PARSED_CHARS:
        import mwparserfromhell

        # Only a real parser tells a nested table's bars from the template's.
        parsed = mwparserfromhell.parse("{{t" + arguments + "}}", skip_style_tags=True)
        parts = [str(part) for template in parsed.filter_templates(False)[:1] for part in template.params]
    else:
        parts = _ARGUMENT.findall(arguments) if "[" in arguments else arguments.split("|")[1:]
    if "=" not in arguments:
        return list(map(str.strip, parts)), {}
    unnamed, named = [], {}
    for part in parts:
        name = _NAMED.match(part) if "=" in part else None
        if name is None:
            unnamed.append(part.strip())
        elif name[1].strip().isdecimal():
            unnamed.append(part[name.end() :].strip())
        else:
            named[name[1].strip()] = part[name.end() :].strip()
    return unnamed, named


def _lists(arguments: list[str]) -> str:
    """The arguments that are lists, each under the short argument before it, as definition lists have."""
    lines = []
    for label, argument in zip(["", *arguments], arguments, strict=False):
        if argument.startswith(("*", "#", ";", ":")) or "\n*" in argument:
            if (
                len(label) > 1
                and label[0] not in "*#;:"
                and "\n" not in label
                and not _WIDTH.fullmatch(label)
            ):
                lines.append(f";{label}")
            lines.append(argument)
    return "\n".join(["", *lines, ""]) if lines else ""


def _shown(form: str, arguments: str, list_arguments: tuple[str, ...]) -> str:
    unnamed, named = template_arguments(arguments)
    first, second = (*unnamed, "", "")[:2]
    if form == "[[{0}]]" and (label := named.get("label") or named.get("lt") or named.get("name")):
        return f"[[{first}|{plain(label)}]]"
    if form == _LISTS:
        return _lists(unnamed + [value for name, value in named.items() if name.startswith(list_arguments)])
    return form.format(first, second, last=unnamed[-1] if unnamed else "", list=" · ".join(unnamed))


def _names(namespaces: dict[str, int], numbers: tuple[int, ...], *canonical: str) -> str:
    names = {name for name, number in namespaces.items() if number in numbers} | set(canonical)
    return "(?i:" + "|".join(map(re.escape, sorted(names))) + ")"


class Cleaner:
    """Reads the pages of one wiki, whose namespaces have their own names."""

    def __init__(self, namespaces: dict[str, int], markup: Markup) -> None:
        self._forms, self._list_arguments = markup.templates, markup.list_arguments
        self._template = lru_cache(maxsize=10_000)(self._read_name)
        category = _names(namespaces, (CATEGORY_NAMESPACE,), "category")
        file = _names(namespaces, _FILE_NAMESPACES, "file", "image")
        self._category = re.compile(rf"\[\[ *+{category} *+:([^\[\]|{{}}\n]++)(\|[^\[\]\n]*+)?\]\]")
        caption = rf"(?>(?:[^\[\]]++|{LINK}|\[[^\[\]]*+\])*)"
        # The colon is looked for first, because most links have none.
        prefix = rf"(?=[^:]{{0,{_LONGEST_PREFIX}}}+:) *+(?:{file}|{category}|{_LANGUAGE_PREFIX}) *+:"
        self._unseen_link = re.compile(rf"(\[\[{prefix}{caption}\]\])")

    def visible(self, wikitext: str) -> Visible:
        """What a page shows."""
        untagged = _TAG.sub("", wikitext) if "<" in wikitext else wikitext
        if "<" in untagged:
            untagged = _BREAK_TAG.sub(BREAK, untagged)
        pieces = self._unseen_link.split(untagged)
        links = "".join(pieces[1::2])
        categories = [(page_name(unescape(name)), key) for name, key in self._category.findall(links)]
        templates: list[tuple[str, str]] = []
        text = self._expand("".join(pieces[::2]), templates)
        if "_" in text:
            text = _SWITCH.sub("", text)
        return Visible(f"\n{text}\n", categories, templates, links)

    def _read_name(self, written: str) -> tuple[str, str]:
        """A template's name, and the form of what it shows, if anything."""
        name = written.strip().lower().replace("_", " ")
        if name.startswith(("cite", "citation")) and name != "citation needed":
            return name, CITATION
        return name, self._forms.get(name, "{0}" if name.startswith("lang-") else "")

    def _expand(self, text: str, unseen: list[tuple[str, str]]) -> str:
        def show(template: re.Match[str]) -> str:
            written, arguments = template.groups()
            name, form = self._template(written)
            if not form:
                unseen.append((name, arguments))
                return _shown(_LISTS, arguments, self._list_arguments) if "\n*" in arguments else ""
            return _shown(form, arguments, self._list_arguments) if "{" in form else form

        for _ in range(MAX_TEMPLATE_DEPTH + 1):
            text, found = _INNERMOST_TEMPLATE.subn(show, text) if "{" in text else (text, 0)
            if not found:
                return text
        raise PastLimit(f"templates nested more than {MAX_TEMPLATE_DEPTH} deep")


def language_links(text: str) -> list[tuple[str, str]]:
    """The language codes and titles of a page's inline cross-language links."""
    return _LANGUAGE_LINK.findall(text)
