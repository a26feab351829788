"""Which variables are worth collecting? Health studies run as published and properly validated."""

from importlib import import_module

__version__ = "0.3.0"
__all__ = ["InputError", "OpenDecisions", "Run", "check", "draft_schema", "predict", "run", "validate"]


def __getattr__(name: str) -> object:
    """Import `clinsift.api` on first use, so that `import clinsift` and `--help` are instant."""
    if name not in __all__:
        raise AttributeError(f"module 'clinsift' has no attribute {name!r}")
    return getattr(import_module("clinsift.api"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
