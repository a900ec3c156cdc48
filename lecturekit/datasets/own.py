"""Get a table of your own ready for a comparison of models."""

import re
from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_datetime64_any_dtype, is_numeric_dtype

MOST_ROWS = 5000
_GAPS = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "?"}
_ID = re.compile(r"(?i:^unnamed: 0$|(^|[\W_])id$)|[a-z]I[dD]$")
_OR_ELSE = "Or name the column in leave_out, or in keep if its values are right as labels."


def prepare(
    table: pd.DataFrame,
    response: str,
    *,
    leave_out: Sequence[str] = (),
    keep: Sequence[str] = (),
    group: str | None = None,
    classes: bool | None = None,
) -> tuple[pd.DataFrame, pd.Series, pd.Series | None]:
    """Split a table into predictors and response, and print what was made of each column.

    Rows with no response or group are dropped, and at most 5,000 of the rest are sampled.
    Identifiers and constant columns are left out. Dates become days since the earliest. Anything
    that would be misread, such as numbers held as text or a row of totals, raises a ValueError.

    Parameters
    ----------
    table
        A row for each case. It is not changed.
    response
        The column to predict.
    leave_out
        Columns not to predict from.
    keep
        Columns to use even though they look like identifiers, or like mistyped values.
    group
        A column that marks related rows, such as the visits of one patient.
    classes
        Whether the response is classes. By default words are, and so are whole numbers with at
        most ten different values.

    Returns
    -------
    X, y, groups
        `X` holds floats and categories. `y` holds text for classes, and otherwise floats.
        `groups` is None if no `group` was named.
    """
    from lecturekit import inputs  # here, so that loading a data set does not load scikit-learn

    leave_out, keep = ([n] if isinstance(n, str) else list(n) for n in (leave_out, keep))
    needed = [response, group] if group else [response]
    whole = _tidy(table, [*needed, *leave_out, *keep])
    data = whole.dropna(subset=needed)
    lacking = "a response or group" if group else "a response"
    print(f"{len(whole)} rows, of which {len(whole) - len(data)} lack {lacking}.")
    if len(data) > MOST_ROWS:
        data = data.sample(MOST_ROWS, random_state=0)
    if len(data) < 30 or (group and data[group].nunique() < 20):
        raise ValueError("At least 30 rows with a response are needed, and 20 groups if any.")
    print(f"Using {len(data)} rows.")

    X = pd.DataFrame(index=data.index)
    for name in data.columns.drop([*needed, *leave_out]):
        if data[name].nunique() < 2:
            print(f"{name}: left out, as it never varies")
        elif name not in keep and _is_identifier(name, whole[name].dropna()):
            print(f"{name}: left out, as it looks like an identifier")
        else:
            X[name], kind = _read_column(name, data[name], name in keep)
            print(f"{name}: {kind}, {data[name].isna().sum()} missing")
    y, _ = _read_column(response, data[response], response in keep)
    if X.empty or y.nunique() < 2:
        raise ValueError("A comparison needs at least one predictor, and a response that varies.")
    inputs.learn_predictors(SimpleNamespace(), X.assign(**{response: y}))  # refuses infinity

    if classes is None:
        classes = not is_numeric_dtype(y) or (y.nunique() <= 10 and bool((y % 1 == 0).all()))
    if not classes:
        y = pd.Series(inputs.read_numbers(y, len(y)), y.index, name=response)
        print(f"Predicting {response} as a number, from {y.min():g} to {y.max():g}.")
    elif y.nunique() > len(y) / 5:
        raise ValueError(f"{response!r} has {y.nunique()} classes, too many for {len(y)} rows.")
    else:
        y = data[response].astype(str)
        print(f"Predicting the class of {response}: {y.value_counts().sort_index().to_dict()}")
    return X, y, data[group] if group else None


def _tidy(table: pd.DataFrame, named: list[str]) -> pd.DataFrame:
    """`table` without stray spaces or empty rows, and with its gaps and numbers recognised."""
    data = table.rename(columns=lambda name: str(name).strip()).reset_index(drop=True)
    for name in named:
        if name not in data:
            raise ValueError(
                f"There is no column {name!r} among {list(data)}. Check its spelling. If the names "
                "look wrong, give read_csv the separator (sep=';') or skip a title (skiprows=1)."
            )
    for name in data:
        if list(data).count(name) > 1 or f"{name}.1" in data:  # read_csv's name for a second copy
            raise ValueError(f"The table seems to have two columns named {name!r}. Rename one.")
    for name in data.select_dtypes(["object", "string"]):
        values = data[name].astype(object).map(_trim)
        numbers = pd.to_numeric(values.astype(str), errors="coerce")
        data[name] = numbers if numbers.count() == values.count() else values
    data = data.dropna(how="all")
    amounts = data.select_dtypes("number").astype(float)
    amounts = amounts.loc[:, amounts.nunique() > 3]
    if np.isclose(amounts.tail(1), amounts.iloc[:-1].sum(), atol=0).any():
        raise ValueError("The last row holds totals. Delete it.")
    return data


def _trim(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return np.nan if value.strip() in _GAPS else value.strip()


def _are_figures(values: pd.Series) -> bool:
    return bool(values.drop_duplicates().astype(str).str.match(r"\W*\d").mean() > 0.9)


def _is_identifier(name: str, seen: pd.Series) -> bool:
    if _ID.search(name):
        return True
    if is_numeric_dtype(seen):  # a counter: whole numbers, all different, in order or with few gaps
        seen = seen.astype(float)
        counts = seen.is_monotonic_increasing or seen.max() - seen.min() < 2 * len(seen)
        return bool(seen.is_unique and (seen % 1 == 0).all() and counts)
    return seen.nunique() > len(seen) / 2 and not _are_figures(seen)


def _read_column(name: str, values: pd.Series, trusted: bool) -> tuple[pd.Series, str]:
    """The column as floats or as categories, and a few words on which."""
    if is_numeric_dtype(values):
        return values.astype(float), "numbers"
    text = values.dropna().astype(str)
    if is_datetime64_any_dtype(values) or text.str.fullmatch(r"\d{4}-\d\d-\d\d([ T].*)?").all():
        dates = pd.to_datetime(values, format="ISO8601", utc=True)
        return (dates - dates.min()).dt.total_seconds() / 86400, "dates, counted in days"
    if not trusted and values.dtype != "category":
        _refuse_false_labels(name, text)
    labels = sorted(text.unique())
    shown = ", ".join(labels[:4]) + (", …" if len(labels) > 4 else "")
    return text.astype("category").reindex(values.index), f"{len(labels)} categories ({shown})"


def _refuse_false_labels(name: str, text: pd.Series) -> None:
    from lecturekit.inputs.columns import describe_column

    try:
        describe_column(name, text.repeat(2))  # twice, so as not to be taken for an identifier
    except ValueError as error:
        cause, _, _ = str(error).partition(" If its values really are")
        raise ValueError(f"{cause} {_OR_ELSE}") from None
    labels = text.drop_duplicates()
    if len(labels) > 10 and _are_figures(labels):
        raise ValueError(
            f"Column {name!r} seems to hold amounts as text, such as {labels.iloc[0]!r}. Write "
            f"them as plain numbers, with no units. {_OR_ELSE}"
        )
    clash = labels[labels.str.normalize("NFKC").str.lower().str.rstrip(".").duplicated(keep=False)]
    if len(clash):
        raise ValueError(
            f"Column {name!r} has labels that are nearly the same: {list(clash)[:6]}. Correct "
            f"them. {_OR_ELSE}"
        )
