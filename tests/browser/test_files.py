"""What the page's files may contain. Chromium runs anything, so only reading them protects an old iPad."""

import re
from pathlib import Path

import esprima
import pytest

from kismet_table import webui

STATIC = Path(webui.__file__).with_name("static")
PAGE = Path(webui.__file__).with_name("templates") / "index.html"
SCRIPTS = sorted(STATIC.rglob("*.js"))
STYLES = sorted(STATIC.rglob("*.css"))

# esprima knows ES2017 and refuses later syntax, apart from these.
LATER_SYNTAX = {
    ("ObjectExpression", "SpreadElement"),
    ("ObjectPattern", "RestElement"),
    ("CallExpression", "Import"),
}
MISSING_FROM_SAFARI_12 = {
    ".js": r"""
        \.(replaceChildren|replaceAll|matchAll|at|findLast|toSorted|toReversed|flat|flatMap|finally
          |fromEntries|hasOwn|allSettled|randomUUID|requestSubmit|showModal|animate)\(
        | \b(globalThis|structuredClone|queueMicrotask|ResizeObserver|IntersectionObserver|AbortController)\b
        | pointer(down|move|up) | \(\?< | \bh\("dialog
    """,
    ".css": r"""
        (?<![\w-])(gap|row-gap|column-gap|inset|aspect-ratio|accent-color|translate|rotate|scale
          |(margin|padding|inset)-(inline|block)[\w-]*):\s
        | (?<![\w-])(clamp|min|max|color-mix|light-dark|oklch)\(
        | :(is|where|has)\( | \d[dsl]v[hw]\b | @(container|layer) | & | \((width|height)\s*[<>]
    """,
}


def relative(path):
    return path.relative_to(STATIC).as_posix()


def nestings(node, parent=None):
    """The type of every node of a syntax tree, after the type of its parent."""
    if isinstance(node, dict):
        yield parent, node.get("type")
        for child in node.values():
            yield from nestings(child, node.get("type"))
    elif isinstance(node, list):
        for child in node:
            yield from nestings(child, parent)


def is_es2017(source):
    try:
        return not LATER_SYNTAX & set(nestings(esprima.parseModule(source).toDict()))
    except esprima.Error:
        return False


def found(pattern, paths):
    return [
        f"{path.name}: {match[0]}"
        for path in paths
        for match in re.finditer(pattern, path.read_text("utf-8"), re.VERBOSE)
    ]


def test_scripts_are_es2017():
    assert SCRIPTS
    assert [relative(path) for path in SCRIPTS if not is_es2017(path.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    "source",
    ["a?.b", "a ?? b", "a ||= b", "x = {...a}", "const {...a} = b", "try {} catch {}", "class A { b = 1 }"],
)
def test_later_syntax_would_be_noticed(source):
    assert not is_es2017(source)


@pytest.mark.parametrize("suffix", MISSING_FROM_SAFARI_12)
def test_nothing_is_used_that_safari_12_lacks(suffix):
    assert found(MISSING_FROM_SAFARI_12[suffix], STATIC.rglob(f"*{suffix}")) == []


def test_no_text_is_ever_parsed_as_markup():
    assert found(r"(inner|outer|insertAdjacent)HTML | document\.write | DOMParser", SCRIPTS) == []


def test_nothing_is_loaded_from_elsewhere():
    assert found(r"""["'`(](https?:)?//(?!www\.w3\.org/)\S+""", [PAGE, *SCRIPTS, *STYLES]) == []


def test_every_style_sheet_is_linked():
    pages = "".join(page.read_text("utf-8") for page in PAGE.parent.glob("*.html"))
    assert sorted(set(re.findall(r'"/static/(css/.+?)"', pages))) == list(map(relative, STYLES))


def test_the_page_is_under_400_kb():
    assert sum(path.stat().st_size for path in [PAGE, *STATIC.rglob("*")] if path.is_file()) < 400_000
