"""Pictures with controls. Each answers one question, and is one cell in a lesson.

An explorer is live in JupyterLab, runs from precomputed frames in the book, and is a still
picture in a saved notebook.
"""

from lecturekit.lazy import exports

# Each explorer and its module, which loads on first use. No explorer shares a module's name.
_HOMES: dict[str, str] = {
}  # fmt: skip
__all__ = [*_HOMES]
__getattr__, __dir__ = exports(__name__, _HOMES)
