"""What a node predicts, and how far its cases are from agreeing with it."""

import numpy as np

from lecturekit.trees.engine.compiler import step
from lecturekit.trees.engine.layout import DEVIANCE, GINI, signed, unsigned


@step
def mean_and_sse(
    rows: np.ndarray, y: np.ndarray, residuals: np.ndarray
) -> tuple[int, float, float]:
    """N, the mean c, and SSE = Σ(yᵢ − c)². Leaves each case's residual for the scan."""
    origin = y[rows[0]]  # measuring from here keeps a constant y exactly constant
    n, total = 0, 0.0
    for i in range(len(rows)):
        row = rows[i]
        n += residuals[row].weight
        total += residuals[row].weight * (y[row] - origin)
    offset, sse = total / n, 0.0
    for i in range(len(rows)):
        row = rows[i]
        residual = y[row] - origin - offset
        residuals[row].residual = residuals[row].weight * residual
        sse += residuals[row].residual * residual
    return n, origin + offset, sse


@step
def sum_residuals(rows: np.ndarray, residuals: np.ndarray) -> tuple[int, float]:
    """N for these cases, and the sum of their residuals."""
    n, total = 0, 0.0
    for i in range(len(rows)):
        n += residuals[rows[i]].weight
        total += residuals[rows[i]].residual
    return n, total


@step
def tally(rows: np.ndarray, cases: np.ndarray, counts: np.ndarray) -> int:
    """Fill in the class `counts` of these cases. Returns N."""
    for k in range(len(counts)):
        counts[k] = 0
    n = 0
    for i in range(len(rows)):
        case = cases[rows[i]]
        counts[case.label] += case.weight
        n += signed(case.weight)
    return n


@step
def impurity(counts: np.ndarray, n: int, criterion: int, xlogx: np.ndarray) -> float:
    """N·Q for N cases, of which Nₖ = N·p̂ₖ are in class k.

    Gini                N·Σ p̂ₖ(1 − p̂ₖ)    =  N − Σ Nₖ² / N
    deviance            −2N·Σ p̂ₖ ln p̂ₖ    =  2(N ln N − Σ Nₖ ln Nₖ)
    misclassification   N·(1 − max p̂ₖ)    =  N − max Nₖ
    """
    k, unseen, total = 0, n, 0.0
    while unseen > 0:  # Numba would unroll a `for` at every call, and take seconds to do it
        count = counts[unsigned(k)]
        if criterion == GINI:
            total += count * count
        elif criterion == DEVIANCE:
            total += xlogx[unsigned(count)]
        elif count > total:
            total = count
        k, unseen = k + 1, unseen - count
    if criterion == DEVIANCE:
        return 2 * (xlogx[n] - total)
    return n - total / n if criterion == GINI else n - total
