"""The library's reference: a page for each package, with whatever its ``__all__`` lists."""

import inspect
from importlib import import_module

import lecturekit


def page(package: str) -> str:
    """reStructuredText that documents ``lecturekit.<package>``."""
    module = import_module(f"lecturekit.{package}")
    title = f"lk.{package}"
    blocks = [f"{title}\n{'=' * len(title)}", f".. automodule:: {module.__name__}"]
    if short := [f"``lk.{name}``" for name in module.__all__ if name in lecturekit.__all__]:
        blocks.append(f"At the top level too: {', '.join(short)}.")
    for name in module.__all__:
        member = getattr(module, name)
        if inspect.isclass(member):
            blocks.append(
                f".. autoclass:: {name}\n"
                "   :members:\n"
                "   :inherited-members:\n"
                f"   :exclude-members: {', '.join(_foreign(member))}"
            )
        else:
            blocks.append(f".. auto{'function' if callable(member) else 'data'}:: {name}")
    return "\n\n".join(blocks) + "\n"


def _foreign(cls: type) -> list[str]:
    """What `cls` gets from scikit-learn or from Python, which their own manuals describe."""
    bases = [base for base in cls.__mro__ if base.__module__.startswith("lecturekit")]
    ours = {name for base in bases for name in vars(base) if not name.endswith("_request")}
    return [name for name in dir(cls) if name not in ours]
