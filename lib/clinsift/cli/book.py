"""`clinsift build` and `clinsift course`."""

from argparse import Namespace
from pathlib import Path

from clinsift.cli.options import Subparsers, add_command, add_execution_options, print_message
from clinsift.imports import freeze_gc_after_imports


def add_commands(commands: Subparsers) -> None:
    build = add_command(commands, "build", _build_book, "Run every chapter and render the book.")
    build.add_argument("--only", action="append", default=[], metavar="CHAPTER", help="run just this chapter or study")
    build.add_argument("--out", type=Path, default=Path("_build"), metavar="DIR", help="the book goes in DIR/html")
    add_execution_options(build)

    course = add_command(
        commands, "course", _write_course, "Write the notebooks for a course, with solutions and without."
    )
    course.add_argument("--out", type=Path, default=Path("course"), metavar="DIR", help="default: course")


def _build_book(options: Namespace) -> None:
    with freeze_gc_after_imports():
        from clinsift.publish.book import build_book

    index_path = build_book(options.out, options.profile or "quick", options.only, options.jobs or 0, print_message)
    print_message(f"The book is at {index_path}")


def _write_course(options: Namespace) -> None:
    from clinsift.publish.course import write_course

    write_course(options.out)
    print_message(f"Hand out {options.out / 'student'}. The solutions are in {options.out / 'instructor'}")
