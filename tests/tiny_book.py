"""A content directory like the repository's, whose chapters run in a second."""

import hashlib
import shutil

import nbformat
import yaml
from nbformat.v4 import new_code_cell, new_markdown_cell

from clinsift.resources import get_content_root
from clinsift.studies.bacteraemia import Parameters

RESULTS = """
import json, pathlib
def interval(value):
    return {"estimate": value, "low": value - 0.05, "high": value + 0.05}
results = {"study": "bacteraemia", "parameters": {}, "versions": {}, "baseline": {}}
results["data"] = {"name": data, "simulated": data != "heart", "sha256": "", "rows_analysed": 100}
results |= {"as_published": {"auc": 0.91}, "validated": {"auc": interval(0.7)}}
if out:
    pathlib.Path(out).mkdir()
    pathlib.Path(out, "results.json").write_text(json.dumps(results | {"details": {}}))
"""
HEART = b"a stand-in for the cohort's file"
CHAPTERS = {
    "lesson-tiny": {"notebook": "methods/tiny", "parameters": {"sizes": [3, 4]}},
    "first": {"title": "The first cohort", "study": "bacteraemia", "data": "kdhtb_simulated"},
    "second": {"title": "The second", "study": "bacteraemia", "data": "heart", "parameters": {"seed": 7}},
    "absent": {"title": "One to fetch", "study": "bacteraemia", "data": "vienna"},
    "closing": {"notebook": "synthesis/closing"},
}


def make_code_cell(source, *tags):
    return new_code_cell(source, metadata={"tags": list(tags)})


def make_markdown_cell(source, *tags):
    return new_markdown_cell(source, metadata={"tags": list(tags)})


def make_notebook(*cells):
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    return nbformat.v4.new_notebook(cells=list(cells), metadata={"kernelspec": kernel})


def make_exercise_cells():
    return [
        make_markdown_cell("## Exercises", "exercises"),
        make_markdown_cell("### Exercise: Multiply\n\nWhat is six sevens?", "exercise"),
        make_code_cell('print("The product is", 6 * 7)', "solution"),
        make_markdown_cell("Secret reasoning.", "solution"),
        make_markdown_cell("### Exercise: Reflect\n\nWhy?", "exercise"),
        make_markdown_cell("Secret reason.", "solution"),
    ]


def make_chapter_notebooks():
    parameters_source = 'data = "kdhtb_simulated"\nprofile = "quick"\njobs = 0\nseed = 0\nout = ""\n'
    parameters_source += "".join(f'{name} = "by profile"\n' for name in Parameters.quick_defaults)
    return {
        "bacteraemia": make_notebook(
            make_markdown_cell(
                "# A study\n\n(method)=\n## Method\n\n$$\nx^2\n$$ (square)\n\nSee {eq}`square` and [this](#method)."
            ),
            make_code_cell(parameters_source, "parameters", "hide-input"),
            make_code_cell(RESULTS + 'print("seed", seed, "on", data)', "hide-input"),
            *make_exercise_cells(),
            make_markdown_cell("## Sources\n\n- Riley and others (2019). Sample size.\n- Zhou (2001). Last."),
        ),
        "methods/tiny": make_notebook(
            make_markdown_cell(
                "# A lesson\n\nSee [the study](../bacteraemia.ipynb) and [the manual](../../docs/usage.md)."
            ),
            make_code_cell("seed = 0\nsizes = [1]  # of each group", "parameters"),
            make_code_cell('print("total", sum(sizes))'),
            *make_exercise_cells(),
            make_markdown_cell(
                "## Sources\n\n- Riley and others (2019). Sample size.\n  *A Journal*.\n- Abel (1990). First."
            ),
        ),
        "synthesis/closing": make_notebook(
            make_markdown_cell("# Closing"), make_code_cell('profile = "quick"\njobs = 0', "parameters")
        ),
    }


def write_content(root):
    repository_root = get_content_root()
    shutil.copytree(repository_root / "data_schema", root / "data_schema")
    for directory_name in ("_static", "course", "results"):
        shutil.copytree(repository_root / "book" / directory_name, root / "book" / directory_name)
    shutil.copy(repository_root / "_config.yml", root)
    sources = yaml.safe_load((repository_root / "data_schema" / "sources.yml").read_text(encoding="utf-8"))
    sources["heart"]["files"]["processed.cleveland.data"]["sha256"] = hashlib.sha256(HEART).hexdigest()
    fragments = ("figure", "gaps", "table", "not-built", "bibliography")
    pages = ["docs/usage", *(f"chapters/{name}" for name in CHAPTERS)]
    texts = {
        "data_schema/sources.yml": yaml.safe_dump(sources),
        "data/heart/processed.cleveland.data": HEART.decode(),
        "book/chapters.yml": yaml.safe_dump(CHAPTERS, sort_keys=False),
        "book/index.md": "# Tiny\n" + "".join(f"\n```{{include}} generated/{name}.txt\n```\n" for name in fragments),
        "book/glossary.md": "# Glossary\n",
        "book/teaching.md": "# Teaching\n",
        "book/results/stored.json": "1",
        "docs/usage.md": "# Usage\n\nIt costs \\$1 and \\$5. See [it](../book/chapters/absent#absent-method).\n",
        "_toc.yml": yaml.safe_dump({"format": "jb-book", "root": "index", "chapters": [{"file": p} for p in pages]}),
        "lib/clinsift/resources.py": "",
        "lib/clinsift/frequencies.txt": "1",
        **{f"notebooks/{name}.ipynb": nbformat.writes(notebook) for name, notebook in make_chapter_notebooks().items()},
    }
    for name, text in texts.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")


def patch_content_root(root, patch):
    patch.setattr("clinsift.resources.__file__", str(root / "lib" / "clinsift" / "resources.py"))
    patch.setenv("CLINSIFT_DATA", str(root / "data"))
