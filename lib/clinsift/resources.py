"""Locating the packaged notebooks, pages and schemas."""

from pathlib import Path


def get_content_root() -> Path:
    """Return the checkout when running from source, otherwise the copy inside the installed package."""
    package = Path(__file__).resolve().parent
    checkout = package.parents[1]
    from_source = package.parent.name == "lib" and (checkout / "_toc.yml").is_file()
    return checkout if from_source else package / "_content"
