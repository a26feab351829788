"""Links and labels. Pages link to repository paths, which each output format maps to its own paths."""

import posixpath
import re
from collections.abc import Callable, Mapping

from nbformat import NotebookNode

from clinsift.publish.notebooks import copy_notebook, find_markdown_cells

# Code spans and formulas are matched first, so that link syntax inside them is not rewritten.
_LITERAL = r"(`+).+?\1|(?<!\\)(\$\$?)[^\s$][^$\n]*\2|\$\$.+?\$\$"
_LINK = r"(?<!!)\[(?P<label>(?:[^\[\]]|\[[^\]]*\])*)\]\((?!\w+:)(?P<target>[^)#\s]+)(?P<anchor>(?:#[^)\s]*)?)\)"
_LITERAL_OR_LINK = re.compile(f"{_LITERAL}|{_LINK}", re.DOTALL)
_LABEL = re.compile(r"^\(([\w:-]+)\)=$|\$\$ *\(([\w:-]+)\)", re.MULTILINE)


def rewrite_links(text: str, source_path: str, path_map: Mapping[str, str], keep_unmapped: bool = False) -> str:
    """Rewrite the relative links of the file `source_path`. `path_map` maps repository paths to output paths.

    A link to an unmapped path becomes plain text, unless `keep_unmapped`. An output path that ends in `#` has none of
    the source's sections, so links to it lose their anchor.
    """

    def rewrite_link(match: re.Match[str]) -> str:
        label, target, anchor = match.group("label", "target", "anchor")
        if not target:
            return match[0]
        if output_path := path_map.get(posixpath.normpath(posixpath.join(posixpath.dirname(source_path), target))):
            link = posixpath.relpath(f"/{output_path}", f"/{posixpath.dirname(path_map.get(source_path, ''))}")
            link += "" if output_path.endswith("#") else anchor
            return f"[{label}]({link.removesuffix('#')})"
        return match[0] if keep_unmapped else label

    return _LITERAL_OR_LINK.sub(rewrite_link, text)


def rewrite_notebook_links(
    notebook: NotebookNode, source_path: str, path_map: Mapping[str, str], keep_unmapped: bool = False
) -> NotebookNode:
    return _map_markdown(notebook, lambda text: rewrite_links(text, source_path, path_map, keep_unmapped))


def prefix_labels(notebook: NotebookNode, prefix: str) -> NotebookNode:
    """Prefix the section and equation labels that a notebook defines, so that several chapters can share it."""
    markdown = "\n".join(cell.source for cell in find_markdown_cells(notebook))
    if not (labels := [section or equation for section, equation in _LABEL.findall(markdown)]):
        return notebook
    delimiters = r"^\(|\$\$ *\(|\]\(#?|\{(?:eq|ref)\}`(?:[^`<]*<)?"
    pattern = re.compile(rf"({delimiters})(?=(?:{'|'.join(map(re.escape, labels))})[)`>])", re.MULTILINE)
    return _map_markdown(notebook, lambda text: pattern.sub(rf"\g<1>{prefix}-", text))


def _map_markdown(notebook: NotebookNode, transform: Callable[[str], str]) -> NotebookNode:
    copy = copy_notebook(notebook)
    for cell in find_markdown_cells(copy):
        cell.source = transform(cell.source)
    return copy
