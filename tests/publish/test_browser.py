"""The built book in a browser. `CLINSIFT_BOOK` names its html directory, if that is not `_build/html`."""

import os
import shutil
from pathlib import Path

import pytest

from browsing import find_page_errors, launch_browser, search_site
from clinsift.resources import get_content_root

pytestmark = pytest.mark.slow

PIXEL = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='1' height='1'/%3E"
THEME = "<style>@media (prefers-color-scheme: dark) { html { background: black; color: white } }</style>"
INVALID_PAGES = {
    "outside request": '<script src="http://outside.invalid/script.js"></script>',
    "console error": "<script>undefinedName()</script>",
    "broken link": '<a href="nowhere.html">a</a>',
    "broken link to an anchor": '<a href="valid.html#nowhere">a</a>',
    "missing image": '<img src="nowhere.png" alt="A figure">',
    "no alt text": f'<img src="{PIXEL}">',
    "no alt text but a file name": f'<img src="{PIXEL}" alt="../_images/4f2a.png">',
    "sideways scroll": '<div style="width: 500px">wide on a phone</div>',
    "formula not drawn": r'<span class="math">\(x\)</span>',
    "formula not drawn for an error": '<span class="math"><mjx-container><i data-mjx-error="x"></i></mjx-container>',
    "formula not drawn or seen": r"<p>$$ \frac12 $$</p>",
    "faint text": '<p style="color: #111">dark on dark</p>',
    "wrong theme": "<style>html { background: white !important; color: black !important }</style>",
}


@pytest.fixture(scope="module")
def chromium():
    with launch_browser() as browser:
        yield browser


@pytest.fixture(scope="module")
def book():
    html_directory = Path(os.environ.get("CLINSIFT_BOOK") or get_content_root() / "_build" / "html").resolve()
    if not (html_directory / "index.html").is_file():
        pytest.skip("needs a built book")
    return html_directory


def test_every_page_opens_from_disk_without_an_error(chromium, book):
    errors = find_page_errors(chromium, book)
    assert not errors, "\n".join(errors)


def test_search_works_from_disk(chromium, book):
    matches, errors = search_site(chromium, book, "papermill")
    assert "docs/usage.html" in matches
    assert "docs/schema.html" not in matches
    assert errors == []


def test_a_lost_search_index_is_noticed(chromium, book, tmp_path):
    shutil.copytree(book, tmp_path / "html", ignore=shutil.ignore_patterns("chapters", "docs", "_sources"))
    index = tmp_path / "html" / "searchindex.js"
    index.write_text(index.read_text(encoding="utf-8").replace("papermil", "other"), encoding="utf-8")
    assert search_site(chromium, tmp_path / "html", "papermill")[0] == set()


def test_each_check_can_fail(chromium, tmp_path):
    valid_body = f'<p id="here"><a href="valid.html#here">a</a><img src="{PIXEL}" alt="A figure"></p>'
    for name, body in (INVALID_PAGES | {"valid": valid_body}).items():
        (tmp_path / f"{name}.html").write_text(f'<!doctype html>{THEME}<article class="page">{body}</article>')
    errors = [error.split(": ")[:2] for error in find_page_errors(chromium, tmp_path)]
    detected = {page.removesuffix(".html") for page, kind in errors if page.startswith(kind.partition(" (")[0])}
    assert detected == INVALID_PAGES.keys()
    assert "valid.html" not in [page for page, _ in errors]
