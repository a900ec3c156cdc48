"""The library's reference: a page for each package, with whatever its ``__all__`` lists."""

import inspect
from importlib import import_module

import lecturekit

# Methods that our classes inherit are documented, unless they come from one of these.
FOREIGN = "BaseEstimator, ClassifierMixin, RegressorMixin, BaseException, tuple, object"
ROUTING = ", ".join(f"set_{method}_request" for method in ("fit", "predict", "score"))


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
                f"   :inherited-members: {FOREIGN}\n"
                f"   :exclude-members: {ROUTING}"
            )
        else:
            blocks.append(f".. auto{'function' if callable(member) else 'data'}:: {name}")
    return "\n\n".join(blocks) + "\n"
