"""The checks under each answer. They run alike in a notebook and in the grader."""

import ast
import inspect
import linecache
import os
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import nullcontext, redirect_stderr, redirect_stdout
from traceback import extract_tb
from types import FrameType
from typing import Any, NamedTuple

from lecturekit.grading.borrowing import Watch
from lecturekit.grading.compare import Secret, describe, matches, plain

Test = Callable[[Any], object]
OTHER_INPUTS = "It passes the visible check, but not a hidden one with other inputs."


class Result(NamedTuple):
    """How an answer fared.

    `outcome` is "passed", "unanswered", "mistake" (one that the check can name), "wrong",
    "error", "borrowed" (from a library), "hidden" (failed a hidden check only) or "stopped".
    """

    outcome: str
    message: str

    @property
    def passed(self) -> bool:
        return self.outcome == "passed"


PASSED = Result("passed", "Passes the check.")
UNANSWERED = Result("unanswered", "Not answered yet.")
UNFINISHED = Result("unanswered", "Not answered yet. Write in place of raise NotImplementedError.")


class Mismatch(AssertionError):
    """A value was not the wanted one, for no reason that the check can name."""


def expect(
    got: Any, wanted: Any, mistakes: Mapping[str, Any] | None = None, *, tol: float = 1e-4
) -> None:
    """Inside a check, require `got` to equal `wanted`.

    Parameters
    ----------
    got, wanted : number, text, or a list, array, set or dict of them
        Lists, tuples and arrays are interchangeable. `wanted` may be a :func:`secret`.
    mistakes : dict, optional
        From a sentence that names a mistake to the value that the mistake gives.
    tol : float
        How far a number may be out.
    """
    if matches(got, wanted, tol):
        return
    for message, value in (mistakes or {}).items():
        if matches(got, value, tol):
            raise AssertionError(message)
    if isinstance(wanted, Secret):
        if wanted.places and isinstance(got, str):
            raise Mismatch(f"{describe(got)} is text. Write numbers without quotation marks.")
        places = f" to {wanted.places} decimal place{'s' * (wanted.places > 1)}"
        verdict = f"{describe(got)} is not right{places if wanted.places else ''}."
        raise Mismatch(f"{verdict} Check your working, or open the hint.")
    what = _first_argument(sys._getframe(1))
    message = f"{what} gave {describe(got)}, but should give {describe(wanted)}."
    if got is None:
        message += " Is a return missing?"
    elif _shape(got) != _shape(wanted) and _shape(got) and _shape(wanted):
        message += f" Its shape is {_shape(got)}, not {_shape(wanted)}."
    raise Mismatch(message)


def _shape(value: Any) -> tuple[int, ...]:
    """The shape that `value` has as an array, or () if its parts differ in shape."""
    value = plain(value)
    inner = {_shape(part) for part in value} if isinstance(value, tuple) else set()
    return (len(value), *inner.pop()) if len(inner) == 1 else ()


def _first_argument(caller: FrameType) -> str:
    """The call under test, such as ``gini([5, 5])``, as the check spells it."""
    for node in ast.walk(ast.parse("".join(linecache.getlines(caller.f_code.co_filename)))):
        if isinstance(node, ast.Call) and node.lineno == caller.f_lineno and node.args:
            return ast.unparse(node.args[0]) if isinstance(node.args[0], ast.Call) else "Your code"
    return "Your code"


def explain(error: BaseException) -> Result:
    """What an exception means for the answer that raised it."""
    if isinstance(error, NotImplementedError):
        return UNFINISHED
    text = str(error).strip()[:400]
    if isinstance(error, AssertionError):
        named = text and not isinstance(error, Mismatch)
        return Result("mistake" if named else "wrong", text or "An assertion failed.")
    if isinstance(error, SystemExit):
        return Result("error", "The code tried to exit Python.")
    if isinstance(error, EOFError):
        return Result("error", "The code waits on input(), and nobody is there to type.")
    if isinstance(error, SyntaxError):
        text = f"{error.msg}, on line {error.lineno} of the cell"
    return Result("error", f"{type(error).__name__}: {text}" if text else type(error).__name__)


def _failing_line(error: BaseException, answer: Any) -> str:
    """Where in the answer's own cell `error` arose, since a check shows no traceback."""
    cell = answer.__code__.co_filename if inspect.isfunction(answer) else None
    lines = [step.line for step in extract_tb(error.__traceback__) if step.filename == cell]
    return f" (in your line: {lines[-1][:120]})" if lines and lines[-1] else ""


class Checker:
    """Runs checks as they are defined, and remembers each answer's result.

    A check is a function whose one parameter has the name of the answer.
    """

    def __init__(self, answers: dict[str, Any] | None = None) -> None:
        self.answers = answers  # by default, the globals of the notebook that defines the check
        self.enabled = True
        self.results: dict[str, Result] = {}
        self._rules: dict[str, tuple[Iterable[str], Iterable[str], bool]] = {}

    def __call__(
        self,
        test: Test | None = None,
        *,
        points: float = 1,
        by_hand: bool = False,
        allow: Iterable[str] = (),
        forbid: Iterable[str] = (),
    ) -> Any:
        """Decorate a visible check, which runs at once and reports without raising.

        Parameters
        ----------
        points : number
            What the question is worth.
        by_hand : bool
            The answer is a value that must not come from a library's models.
        allow : list of "trees", "forests", "networks"
            The kinds of library model that a function or class may use. By default, none.
        forbid : list of str
            More to rule out, such as ``"sklearn.metrics"`` or ``"pruning_path"``.
        """

        def run(test: Test) -> None:
            if not self.enabled:
                return
            name = _answer_name(test)
            self._rules[name] = allow, forbid, by_hand
            with redirect_stderr(sys.stdout):  # nbgrader gives 0 to a cell that writes to stderr
                result = self.results[name] = self._attempt(test)
            mark = {"passed": "✓", "unanswered": "○"}.get(result.outcome, "✗")
            print(f"{mark} {name}: {result.message}")

        return run(test) if test else run

    def hidden(self, advice: Test | str = "") -> Any:
        """Decorate a hidden check. Of all that happens in it, students see only `advice`."""
        if callable(advice):
            return self.hidden()(advice)

        def run(test: Test) -> None:
            name = _answer_name(test)
            if not self.enabled or not self.passed(name):
                return
            with (
                open(os.devnull, "w", encoding="utf-8") as nowhere,
                redirect_stdout(nowhere),
                redirect_stderr(nowhere),
            ):
                result = self._attempt(test)
            if not result.passed:
                self.results[name] = Result("hidden", f"{OTHER_INPUTS} {advice}".strip())
                if self.answers is None:  # in the solution notebook, for its author
                    print(f"✗ {name}, hidden check: {result.message}")

        return run

    def wrong(self, answer: Any = None, *, says: str = "") -> Callable[[Any], None]:
        """Keep a plausible wrong answer, for ``lecturekit verify`` to try.

        Pass a value, or decorate a function or class. `says` is part of the message it must get.
        """
        return lambda definition: None

    def passed(self, name: str) -> bool:
        """Whether the answer has passed its visible check and every hidden one so far."""
        return not self.enabled or self.results.get(name, UNANSWERED).passed

    def _attempt(self, test: Test) -> Result:
        name = _answer_name(test)
        answers = test.__globals__ if self.answers is None else self.answers
        answer = answers.get(name, ...)
        if answer is ...:
            return UNANSWERED
        allow, forbid, by_hand = self._rules[name]
        watch, result = Watch(allow, forbid), PASSED
        try:
            with watch.calls_by(answer) if callable(answer) else nullcontext():
                test(answer)
        except (Exception, SystemExit) as error:
            result = explain(error)
            if result.outcome == "error":
                result = Result("error", result.message + _failing_line(error, answer))
        if by_hand:
            watch.working_of(name, answers)
        if watch.used:
            why = "The question asks you to work it out yourself, so that earns no points."
            return Result("borrowed", f"This uses {watch.used}. {why}")
        return result


def _answer_name(test: Test) -> str:
    names = list(inspect.signature(test).parameters)
    if len(names) != 1:
        raise TypeError("A check takes one parameter, named after the answer: def _(gini):")
    return names[0]


check = Checker()
