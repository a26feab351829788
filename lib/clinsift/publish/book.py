"""Building the book: execute the stale chapters, then render them with the prose pages."""

import shutil
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from clinsift.errors import InputError, RunError, suggest_name
from clinsift.output_directory import MANIFEST_FILE, replace_directory
from clinsift.publish.chapters import Chapter, read_chapters
from clinsift.publish.concurrency import combine_errors, run_concurrently
from clinsift.publish.fingerprint import compute_fingerprint, hash_files, is_up_to_date, write_fingerprint
from clinsift.publish.pages import collect_pages, write_downloads
from clinsift.publish.render import render_site
from clinsift.resources import get_content_root

type Log = Callable[[str], None]
_log_lock = threading.Lock()


@dataclass(frozen=True)
class ChapterRun:
    """A chapter to include in the book. `directory` holds its run, or will once a stale chapter is executed."""

    chapter: Chapter
    fingerprint: str
    directory: Path
    is_stale: bool


def build_book(
    out: Path, profile: str = "quick", chapter_names: Sequence[str] = (), jobs: int = 0, log: Log = print
) -> Path:
    """Write `out/html` and one directory under `out/runs` for each chapter, and return the front page's path.

    An up-to-date run is reused. If `chapter_names` is not empty, stale chapters that it does not name are omitted.
    """
    if jobs < 0:
        raise InputError(f"--jobs cannot be negative, but is {jobs}.")
    out, chapters = out.expanduser(), read_chapters()
    runs = plan_build(chapters, out, profile, chapter_names, log)
    stale_runs = [run for run in runs if run.is_stale]
    fingerprint = _compute_book_fingerprint(chapters, runs, profile)
    if stale_runs or not is_up_to_date(out, fingerprint):
        with replace_directory(out) as staging_directory:
            _execute_chapters(stale_runs, _get_checkpoint_directory(out), profile, jobs, log)
            run_directories = {run.chapter.name: _copy_run(run, staging_directory / "runs") for run in runs}
            log("Rendering")
            source_directory, html_directory = staging_directory.parent / "source", staging_directory / "html"
            collect_pages(chapters, run_directories, profile, source_directory)
            render_site(source_directory, html_directory, strict=True)
            write_downloads([run.chapter for run in runs], profile, html_directory)
            write_fingerprint(staging_directory, fingerprint)
        shutil.rmtree(_get_checkpoint_directory(out), ignore_errors=True)
    return out / "html" / "index.html"


def plan_build(
    chapters: Sequence[Chapter], out: Path, profile: str, chapter_names: Sequence[str], log: Log
) -> list[ChapterRun]:
    """Return the chapters to include, in book order, and log those that are reused or omitted."""
    _check_chapter_names(chapter_names, chapters)
    runs = []
    for chapter in chapters:
        name = chapter.name
        if chapter.missing_source:
            log(f"{name}: left out, because its data are absent. Get them with: {chapter.fetch_command}")
            continue
        with _prefix_errors(chapter):
            fingerprint = chapter.compute_fingerprint(profile)
        published, checkpoint = out / "runs" / name, _get_checkpoint_directory(out) / name
        if cached := next((path for path in (published, checkpoint) if is_up_to_date(path, fingerprint)), None):
            log(f"{name}: unchanged")
        elif chapter_names and name not in chapter_names and chapter.study not in chapter_names:
            log(f"{name}: left out, because it was not asked for")
            continue
        runs.append(ChapterRun(chapter, fingerprint, cached or checkpoint, is_stale=not cached))
    return runs


def _check_chapter_names(requested_names: Sequence[str], chapters: Sequence[Chapter]) -> None:
    names = [chapter.name for chapter in chapters]
    for name in requested_names:
        if name not in names and name not in [chapter.study for chapter in chapters if chapter.study]:
            hint = suggest_name(name, names) or f" The chapters are: {', '.join(names)}."
            raise InputError(f"There is no chapter called {name!r}.{hint}")
    for chapter in chapters:
        if chapter.name in requested_names and (source := chapter.missing_source):
            source.get_verified_path()


def _compute_book_fingerprint(chapters: Sequence[Chapter], runs: Sequence[ChapterRun], profile: str) -> str:
    root = get_content_root()
    content = [hash_files(root / name) for name in ("book", "docs", "notebooks", "data_schema")]
    settings = [(root / name).read_text(encoding="utf-8") for name in ("_config.yml", "_toc.yml")]
    fetch_commands = [chapter.fetch_command for chapter in chapters]
    fingerprints = {run.chapter.name: run.fingerprint for run in runs}
    return compute_fingerprint(fingerprints, profile, content, settings, fetch_commands)


def _get_checkpoint_directory(out: Path) -> Path:
    """Executed chapters are stored here until the book is complete, so that a failed build does not lose them."""
    return out.resolve().with_name(f".{out.resolve().name}.clinsift-finished")


def _execute_chapters(runs: list[ChapterRun], checkpoint_directory: Path, profile: str, jobs: int, log: Log) -> None:
    def log_status(run: ChapterRun, status: str) -> None:
        with _log_lock:
            log(f"{run.chapter.name}: {status}")

    def execute_chapter(run: ChapterRun, worker_count: int) -> None:
        log_status(run, "running")
        start_time = time.perf_counter()
        try:
            with _prefix_errors(run.chapter), replace_directory(run.directory) as staging_directory:
                run.chapter.execute_notebook(profile, worker_count, staging_directory)
                write_fingerprint(staging_directory, run.fingerprint)
        except InputError, RunError:
            log_status(run, "not finished")
            raise
        log_status(run, f"done in {time.perf_counter() - start_time:.0f} s")

    checkpoint_directory.mkdir(exist_ok=True)
    (checkpoint_directory / ".gitignore").write_text("*\n")
    runs = sorted(runs, key=lambda run: -run.chapter.seconds)
    errors: list[InputError | RunError] = []
    for batch in [run for run in runs if not run.chapter.alone], *([run] for run in runs if run.chapter.alone):
        errors += run_concurrently({run.chapter.name: partial(execute_chapter, run) for run in batch}, jobs).values()
    if errors:
        raise combine_errors(errors, "\n\n".join(map(str, errors))) from errors[0]


def _copy_run(run: ChapterRun, parent_directory: Path) -> Path:
    name = run.chapter.name
    if not is_up_to_date(run.directory, run.fingerprint):
        raise RunError(f"Chapter {name} changed during the build. Is another build writing to the same directory?")
    return shutil.copytree(run.directory, parent_directory / name, ignore=shutil.ignore_patterns(MANIFEST_FILE))


@contextmanager
def _prefix_errors(chapter: Chapter) -> Iterator[None]:
    try:
        yield
    except (InputError, RunError) as error:
        raise type(error)(f"Chapter {chapter.name}: {error}") from error
