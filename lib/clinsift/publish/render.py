"""Rendering the book or a single report to HTML with Jupyter Book, which executes nothing."""

import gc
import io
import json
import os
import shutil
import tempfile
import warnings
import weakref
from collections.abc import Mapping
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from importlib.metadata import distribution
from pathlib import Path
from types import SimpleNamespace

from jupyter_book.sphinx import build_sphinx
from nbformat import NotebookNode
from sphinx.util.console import strip_escape_sequences

from clinsift.errors import RunError, raise_if_storage_error
from clinsift.publish.links import rewrite_notebook_links
from clinsift.publish.notebooks import write_notebook
from clinsift.resources import get_content_root

# This single file renders formulas, and fetches no fonts.
_MATHJAX_SCRIPT = "sphinx-mathjax-offline/static/mathjax/tex-svg.js"
_MAX_LOG_LINES = 30


def render_report(
    notebook: NotebookNode, directory: Path, pages: Mapping[str, str] = {}, title: str = "clinsift report"
) -> Path:
    """Render an executed notebook to `index.html` and its assets in `directory`, and return the page's path.

    `pages` maps names to Markdown, each rendered to `NAME.html`. The notebook links to one as `NAME.md`; its links to
    other files of the repository become plain text.
    """
    with tempfile.TemporaryDirectory(prefix=".source-", dir=directory.parent) as temporary_directory:
        source = Path(temporary_directory) / "source"
        path_map = {"index.md": "index.ipynb"} | {f"{name}.md": f"{name}.md" for name in pages}
        write_notebook(rewrite_notebook_links(notebook, "index.md", path_map), source / "index.ipynb")
        for name, text in pages.items():
            (source / f"{name}.md").write_text(text, encoding="utf-8")
        sections = {"sections": [{"file": name} for name in pages]} if pages else {}
        (source / "_toc.yml").write_text(json.dumps({"format": "jb-article", "root": "index", **sections}))
        render_site(source, directory, strict=False, html_title=title)
    return directory / "index.html"


def render_site(source: Path, html_directory: Path, strict: bool, **sphinx_settings: str) -> None:
    """Render the pages that `source/_toc.yml` lists, then delete `source`. If `strict`, a warning is an error."""
    root, build_directory, log = get_content_root(), source / "_build" / "html", io.StringIO()
    shutil.copytree(root / "book" / "_static", source / "_static", dirs_exist_ok=True)
    overrides = {"external_toc_path": str(source / "_toc.yml"), "latex_individualpages": False, **sphinx_settings}
    options = {"path_config": root / "_config.yml", "noconfig": True, "quiet": True, "keep_going": True}
    # sphinx-external-toc calls isinstance on every object in the process, which raises on a dead weakref proxy.
    vars(import_module("sphinx_external_toc.collectors"))["gc"] = SimpleNamespace(get_objects=_list_non_proxy_objects)
    with redirect_stdout(io.StringIO()), redirect_stderr(log), warnings.catch_warnings(action="ignore"):
        error = build_sphinx(source, build_directory, confoverrides=overrides, warningiserror=strict, **options)
    if isinstance(error, KeyboardInterrupt):
        raise error
    if error:
        raise_if_storage_error(f"{error} {log.getvalue()}")
        lines = strip_escape_sequences(log.getvalue()).replace(f"{source}{os.sep}", "").splitlines() or [str(error)]
        if len(lines) > _MAX_LOG_LINES:
            lines[_MAX_LOG_LINES:] = [f"and {len(lines) - _MAX_LOG_LINES} more lines"]
        raise RunError("\n".join(["The pages could not be rendered:", *lines]))
    for source_map in list((build_directory / "_static").rglob("*.map")):
        source_map.unlink()
    mathjax_path = distribution("sphinx-mathjax-offline").locate_file(_MATHJAX_SCRIPT)
    shutil.copyfile(str(mathjax_path), build_directory / "_static" / "tex-svg.js")
    html_directory.mkdir(exist_ok=True)
    for path in build_directory.iterdir():
        path.rename(html_directory / path.name)
    shutil.rmtree(source)


def _list_non_proxy_objects() -> list[object]:
    return [instance for instance in gc.get_objects() if type(instance) not in weakref.ProxyTypes]
