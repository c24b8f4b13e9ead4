"""Runs inside Pyodide, in place of each module that is imported there but never used."""

__all__ = ()


def __getattr__(name: str) -> None:
    """Every name is None, which works as an annotation or a default, and fails if it is called."""
    if name.startswith("__"):
        raise AttributeError(name)
