"""The data page's lists of cohorts, with their credits and licence terms."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from clinsift.data.schema import load_schema
from clinsift.data.sources import DataSource
from clinsift.publish.chapters import Chapter
from clinsift.publish.fingerprint import get_cached_sources
from clinsift.studies.catalogue import get_simulators
from clinsift.teaching.lessons import mortality

_MORTALITY_LESSON = "methods/beyond-accuracy"
_MORTALITY_ACCESS = "It is installed with clinsift, and needs no download. The survival package is under the LGPL."
_SIMULATOR_ACCESS = "Write its {row_count:,} rows to a file with `clinsift data simulate {name} --out {name}.csv`."


def describe_simulated_cohorts(chapters: Sequence[Chapter]) -> str:
    entries = []
    for name, simulator in get_simulators().items():
        credit = f"{load_schema(simulator.schema_file or name).title or name}. {simulator.credit}"
        access = _SIMULATOR_ACCESS.format(row_count=simulator.row_count, name=name)
        entries.append(_format_entry(f"`{name}`", credit, access, _filter_by_data(chapters, name)))
    return "\n".join(entries)


def describe_open_cohorts(chapters: Sequence[Chapter]) -> str:
    entries = [
        _format_entry(source.title, source.credit, _describe_access(source), _filter_by_data(chapters, name))
        for name, source in get_cached_sources().items()
    ]
    lessons = [chapter for chapter in chapters if chapter.notebook == _MORTALITY_LESSON]
    flchain = _format_entry("Free light chains and mortality", mortality.DATA_ATTRIBUTION, _MORTALITY_ACCESS, lessons)
    return "\n".join([*entries, flchain])


def _filter_by_data(chapters: Sequence[Chapter], name: str) -> list[Chapter]:
    return [chapter for chapter in chapters if chapter.data == name]


def _describe_access(source: DataSource) -> str:
    if not source.files:
        return f"It is installed with clinsift as `{source.name}`, and needs no download."
    url = next(iter(source.files.values())).url
    files = f"[its file]({url})" if len(source.files) == 1 else f"its {len(source.files)} files"
    return f"`clinsift data fetch {source.name}` downloads {files} from {urlsplit(url).hostname}."


def _format_entry(title: str, credit: str, access: str, chapters: Sequence[Chapter]) -> str:
    links = "; ".join(f"[](chapters/{chapter.name})" for chapter in chapters)
    usage = f"- Analysed in: {links}.\n" if links else ""
    return f"### {title}\n\n{credit}\n\n- {access}\n{usage}"
