"""An exercise set as the grader knows it: its questions, and the code that is given."""

import ast
import re
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from lecturekit.grading.cells import (
    Notebook,
    bound_names,
    code_cells,
    decorator,
    parse_notebook,
    read_notebook,
    stamp,
    statements,
    visible_checks,
)

HIDDEN = re.compile(r"^.*BEGIN HIDDEN TESTS.*\n((?s:.*?))^.*END HIDDEN TESTS.*\n?", re.MULTILINE)
_HEADING = re.compile(r"^#{1,3} +(.+)", re.MULTILINE)
# What a py:percent script adds to its cells. Importing jupytext would slow every grading run.
_LAYOUT = re.compile(r"\A# ---$(?s:.*?)^# ---$|^# %%.*|[#\s]", re.MULTILINE)


class Wrong(NamedTuple):
    """A plausible wrong answer as a cell, and part of the message that it must get."""

    source: str
    says: str


@dataclass(frozen=True)
class Question:
    """One question, known by the `name` of its answer. It follows `given` of the given cells."""

    name: str
    title: str
    points: float
    given: int
    visible: str
    hidden: str = ""
    solution: str = ""
    wrong: tuple[Wrong, ...] = ()


@dataclass(frozen=True)
class ExerciseSet:
    """The questions of one notebook. `needs` is what its code imports, to load in advance."""

    name: str
    title: str
    given: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    needs: list[str] = field(default_factory=list)

    @property
    def points(self) -> float:
        return sum(question.points for question in self.questions)

    def solved_cells(self) -> list[str]:
        """The code of a notebook with every answer right."""
        cells, given = [], 0
        for question in self.questions:
            cells += [*self.given[given : question.given], question.solution]
            given = question.given
        return cells

    def public(self) -> dict[str, Any]:
        """The part that students may see, as JSON."""
        questions = [replace(q, hidden="", solution="", wrong=()) for q in self.questions]
        needs = _needs([*self.given, *(q.visible for q in questions)])
        return asdict(replace(self, questions=questions, needs=needs))


def released_set(notebook: Notebook) -> ExerciseSet | None:
    """The public part of the set, as it was recorded in a released notebook."""
    try:
        public = stamp(notebook)["set"]
        return ExerciseSet(**public | {"questions": [Question(**q) for q in public["questions"]]})
    except (KeyError, TypeError):
        return None


def role(cell: dict[str, Any]) -> str:
    """What a cell of a solution is: "answer", "check", "worked", "given" or "text"."""
    source, marked = cell["source"], cell.get("metadata", {}).get("nbgrader", {})
    if cell["cell_type"] != "code":
        return "worked" if "BEGIN MARK SCHEME" in source else "text"
    if "BEGIN SOLUTION" in source or marked.get("solution"):
        return "answer"
    if "BEGIN HIDDEN TESTS" in source or marked.get("grade") or visible_checks(source):
        return "check"
    return "given"


def read_sets(folder: Path) -> list[ExerciseSet]:
    """Every set in a folder of solutions."""
    return [read_set(path) for path in solution_files(folder)]


def solution_files(folder: Path) -> list[Path]:
    """The notebooks in a folder of solutions."""
    if paths := sorted(folder.glob("[!.]*.ipynb")):
        return paths
    raise ValueError(f"There are no solution notebooks in {folder}. Name them with --solutions.")


def refuse_stale(paths: list[Path]) -> None:
    """Raise an error if a solution's paired script holds edits that its notebook lacks."""
    for path in paths:
        script = path.with_suffix(".py")
        if script.exists() and script.stat().st_mtime > path.stat().st_mtime:
            cells = "\n".join(cell["source"] for cell in read_notebook(path)["cells"])
            if _LAYOUT.sub("", script.read_text(encoding="utf-8-sig")) != _LAYOUT.sub("", cells):
                raise ValueError(
                    f"{script} has changes that {path.name} lacks, and only the notebook is used. "
                    f"Bring them over with: python -m tools.refresh {script}\n"
                    "If the notebook is the one that you edit, delete the script."
                )


def read_set(path: Path) -> ExerciseSet:
    """The set in one solution notebook."""
    try:
        return build_set(path.stem, parse_notebook(path.read_bytes()))
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def build_set(name: str, notebook: Notebook) -> ExerciseSet:
    """The set in a solution notebook that has been read already."""
    if stamp(notebook):
        raise ValueError("This is a released exercise. Its solution is needed.")
    headings: list[str] = []
    given: list[str] = []
    questions: list[Question] = []
    answers: list[str] = []
    for cell in notebook["cells"]:
        kind = role(cell)
        if kind == "text":
            headings += _HEADING.findall(cell["source"])
        elif kind == "given":
            given.append(cell["source"])
        elif kind == "answer":
            answers.append(cell["source"])
        elif kind == "check":
            question = _question(cell, "\n".join(answers), headings[1:][-1:], len(given))
            if any(question.name == earlier.name for earlier in questions):
                raise ValueError(f"Two questions have the answer name {question.name}.")
            questions.append(question)
            answers = []
    if not questions:
        raise ValueError("It has no question: an answer cell, and then a cell that checks it.")
    title = headings[0] if headings else name
    return ExerciseSet(name, title, given, questions, _needs(code_cells(notebook)))


def _question(cell: dict[str, Any], solution: str, heading: list[str], given: int) -> Question:
    source = cell["source"]
    visible, hidden = HIDDEN.sub("", source).strip(), "\n".join(HIDDEN.findall(source))
    body, checks = statements(hidden), visible_checks(visible)
    if body is None or statements(visible) is None or "HIDDEN TESTS" in visible or len(checks) > 1:
        raise ValueError(
            "A check cell needs valid Python, one @check, and its hidden block between "
            f"BEGIN HIDDEN TESTS and END HIDDEN TESTS. This one has not: {source[:80]!r}"
        )
    if re.search(r"check\.(hidden|wrong)\b", visible):
        raise ValueError(f"check.hidden and check.wrong go in the hidden block: {source[:80]!r}")
    # A plain nbgrader test, made of assertions, is about the last thing that the answer defines.
    tested = [n for n in bound_names(solution) if re.search(rf"\b{n}\b", source)]
    name = next(iter(checks), tested[-1] if tested else "")
    if name not in tested:
        raise ValueError(f"No answer cell defines what this cell checks: {source[:80]!r}")
    points = cell.get("metadata", {}).get("nbgrader", {}).get("points", 1)
    if checks:
        points = _keyword(decorator(checks[name], "check"), "points", 1)
        if not body or ast.unparse(body[-1]) != f"assert check.passed({name!r})":
            raise ValueError(f'The hidden block must end with: assert check.passed("{name}")')
    if not isinstance(points, int | float) or points < 0:
        raise ValueError(f"The points for {name} must be a number, 0 or more, not {points!r}.")
    wrong = [_wrong(statement, name, solution) for statement in body]
    hidden = "\n".join(ast.unparse(s) for s, w in zip(body, wrong, strict=True) if not w)
    title = heading[0] if heading else name
    return Question(
        name, title, points, given, visible, hidden, solution, tuple(filter(None, wrong))
    )


def _wrong(statement: ast.stmt, name: str, solution: str) -> Wrong | None:
    """The answer cell that a ``check.wrong`` stands for. It may build on the right answer."""
    call = decorator(statement, "check.wrong")
    if call and isinstance(statement, ast.FunctionDef | ast.ClassDef):
        statement.decorator_list.remove(call)
        working, value = ast.unparse(statement), statement.name
    elif isinstance(statement, ast.Expr) and ast.unparse(statement).startswith("check.wrong("):
        call = statement.value
        if not isinstance(call, ast.Call) or len(call.args) != 1:
            raise ValueError(f'Write a wrong {name} as check.wrong(VALUE, says="...").')
        working, value = f"_ = {ast.unparse(call.args[0])}", "_"
    else:
        return None
    working = re.sub(rf"(?<![\w.]){name}\b", f"right_{name}", f"{solution}\n{working}")
    return Wrong(f"{working}\n{name} = {value}", _keyword(call, "says", ""))


def _keyword(call: ast.expr | None, name: str, default: Any) -> Any:
    for keyword in getattr(call, "keywords", []):
        if keyword.arg == name:
            return ast.literal_eval(keyword.value)
    return default


def _needs(sources: list[str]) -> list[str]:
    """The modules that the cells import, and the names that they take from lecturekit."""
    needs = {f"lecturekit.{n}" for source in sources for n in re.findall(r"\blk\.(\w+)", source)}
    for statement in (s for source in sources for s in statements(source) or []):
        for node in ast.walk(statement):
            if isinstance(node, ast.Import):
                needs.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                needs.update(f"{node.module}.{alias.name}" for alias in node.names)
    return sorted(needs)


def recognise(notebook: Notebook, filename: str, sets: list[ExerciseSet]) -> ExerciseSet | None:
    """The set that a notebook answers, going by the names it defines, or None if it is unclear."""
    names = {
        n for cell in code_cells(notebook) for n in [*bound_names(cell), *visible_checks(cell)]
    }
    text = "\n".join(cell["source"] for cell in notebook["cells"])
    headings, released = _HEADING.findall(text), released_set(notebook)

    def evidence(candidate: ExerciseSet) -> float:
        share = sum(q.name in names for q in candidate.questions) / len(candidate.questions)
        recorded = released is not None and released.name == candidate.name
        clues = recorded + (candidate.title in headings) + (candidate.name in filename)
        return share + clues / 2 if share else 0

    ranked = sorted(sets, key=evidence, reverse=True)
    scores = [*map(evidence, ranked), 0, 0]
    return ranked[0] if scores[0] > max(0.5, scores[1]) else None
