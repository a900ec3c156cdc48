"""What kind of thing one column holds, and how its values become floats."""

import re
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

Kind = Literal["number", "bool", "date", "duration", "ordered", "category"]

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(["integer", "floating", "mixed-integer-float", "decimal", "empty"], "number"),
    **dict.fromkeys(["datetime64", "datetime", "date", "period"], "date"),
    **dict.fromkeys(["timedelta64", "timedelta"], "duration"),
    "boolean": "bool",
}
_NUMBER = re.compile(r"[\s(+\-−$€£¥]*[.,]?\d[\d.,'’\s]*([eE][+-]?\d+)?[\s)%$€£¥]*")
_DATE = re.compile(r"\s*\d{1,4}([-/.])(\d{1,2}|[A-Za-z]{3})\1\d{1,4}([ T].*)?")
_EPOCH = pd.Timestamp(0, unit="s", tz="UTC")


class Column(NamedTuple):
    """One predictor. Levels are coded 0, 1, 2, ...; dates and durations as seconds."""

    name: str
    kind: Kind = "number"
    levels: tuple[Any, ...] = ()
    timezone: Any = None

    def encode(self, values: pd.Series) -> np.ndarray:
        """`values` as floats, with NaN for a missing value or an unknown level."""
        if self.kind in ("category", "ordered"):
            held = values.array if values.dtype == "category" else None
            codes, found = pd.factorize(values) if held is None else (held.codes, held.categories)
            code_of = {level: code for code, level in enumerate(self.levels)}
            return np.array([*map(code_of.get, found.tolist()), None], dtype=float).take(codes)
        kind = _KINDS.get(infer_dtype(values))
        if kind != self.kind and values.isna().all():
            return np.full(len(values), np.nan)
        try:
            if self.kind == "date" and kind in ("date", None):
                return self._seconds(values)
            if self.kind == "duration" and kind == "duration":
                return pd.to_timedelta(values).dt.total_seconds().to_numpy()
            if self.kind in ("number", "bool") and kind in ("number", "bool", None):
                return values.to_numpy(dtype=float, na_value=np.nan)
        except ValueError as error:
            raise ValueError(f"Column {self.name!r} must hold {self.kind}s: {error}") from None
        raise ValueError(f"Column {self.name!r} must hold {self.kind}s, but holds {kind}s.")

    def _seconds(self, dates: pd.Series) -> np.ndarray:
        if isinstance(dates.dtype, pd.PeriodDtype):
            dates = dates.dt.to_timestamp()
        dates = pd.to_datetime(dates, format="ISO8601")
        if dates.dt.tz is None:
            dates = dates.dt.tz_localize(self.timezone or "UTC")
        return (dates.dt.tz_convert("UTC") - _EPOCH).dt.total_seconds().to_numpy()

    def decode(self, code: float) -> Any:
        """The value, in the user's own terms, that `code` stands for."""
        if np.isnan(code) or self.kind == "number":
            return code
        if self.kind == "bool":
            return bool(code)
        if self.kind == "date":
            return pd.Timestamp(round(code * 1e6), unit="us", tz=self.timezone)
        if self.kind == "duration":
            return pd.Timedelta(round(code * 1e6), unit="us")
        return self.levels[int(code)]


def describe_column(name: str, values: pd.Series) -> Column:
    """Decide what `values` holds, and refuse text that cannot be meant as categories."""
    if isinstance(values.dtype, pd.CategoricalDtype):
        levels = values.cat.categories
        if values.cat.ordered:
            return Column(name, "ordered", tuple(levels))
        return Column(name, "category", tuple(sorted(values.dropna().unique(), key=_order)))
    held = infer_dtype(values)
    if held == "complex":
        raise ValueError(f"Complex data not supported, but column {name!r} holds some.")
    if held in _KINDS:
        return Column(name, _KINDS[held], timezone=getattr(values.dtype, "tz", None))
    if held != "string":
        _refuse_objects(name, values)
    counts = values.value_counts(sort=False)
    if counts.empty:
        return Column(name)
    _refuse_false_categories(name, counts)
    return Column(name, "category", tuple(sorted(counts.index, key=_order)))


def _order(level: Any) -> tuple[bool, Any]:
    """Numbers sort by value, and everything else after them as text."""
    is_number = isinstance(level, int | float | np.number)
    return (not is_number, level if is_number else str(level))


def _refuse_objects(name: str, values: pd.Series) -> None:
    for value in values.dropna():
        if not np.isscalar(value):
            raise TypeError(
                f"Column {name!r} holds {value!r} among other kinds of value. Each value of the "
                "X argument must be a string or a number, or its whole column dates."
            )


def _refuse_false_categories(name: str, counts: pd.Series) -> None:
    """Numbers, dates and identifiers held as text would all fit, silently and badly."""
    texts = [str(level) for level in counts.index]
    rows = counts.to_numpy(dtype=int)
    or_else = f"If its values really are categories, say so with X[{name!r}].astype('category')."

    dates = np.array([bool(_DATE.fullmatch(text)) for text in texts])
    if dates.mean() > 0.5:
        raise ValueError(
            f"Column {name!r} holds dates as text, such as {texts[dates.argmax()]!r}. Convert it "
            f"with pandas.to_datetime, giving its format. {or_else}"
        )
    numbers = np.array([bool(_NUMBER.fullmatch(text)) for text in texts])
    if numbers.mean() > 0.5 or rows[numbers].sum() >= rows.sum() / 2:
        unreadable = pd.to_numeric(pd.Series(texts), errors="coerce").isna().to_numpy()
        raise ValueError(
            f"Column {name!r} holds numbers as text, such as {texts[unreadable.argmax()]!r}. "
            "Tell pandas.read_csv how the file writes them (decimal=',', thousands=',' or "
            f"na_values='?'), or convert the column with pandas.to_numeric. {or_else}"
        )
    if rows.sum() >= 10 and len(texts) > 0.9 * rows.sum():
        raise ValueError(
            f"Column {name!r} looks like an identifier: it has {len(texts)} different values in "
            f"{rows.sum()} rows, so a model could only memorise it. Leave it out with "
            f"X.drop(columns={name!r}). {or_else}"
        )
