"""What a node predicts, and how far its cases are from agreeing with it."""

import numpy as np

from lecturekit.trees.engine.compiler import step
from lecturekit.trees.engine.layout import DEVIANCE, GINI, unsigned


@step
def mean_and_sse(rows: np.ndarray, y: np.ndarray, cases: np.ndarray) -> tuple[int, float, float]:
    """N, the mean c, and SSE = Σ(yᵢ − c)². Leaves each case's residual for the scan."""
    origin = y[rows[0]]  # measuring from here keeps a constant y exactly constant
    n, total = 0.0, 0.0
    for i in range(len(rows)):
        row = rows[i]
        n += cases[row].weight
        total += cases[row].weight * (y[row] - origin)
    offset, sse = total / n, 0.0
    for i in range(len(rows)):
        row = rows[i]
        residual = y[row] - origin - offset
        cases[row].residual = cases[row].weight * residual
        sse += cases[row].residual * residual
    return int(n), origin + offset, sse


@step
def clear(counts: np.ndarray) -> None:
    for k in range(len(counts)):
        counts[k] = 0


@step
def tally(rows: np.ndarray, cases: np.ndarray, counts: np.ndarray) -> tuple[float, float]:
    """Fill in the class `counts` of these cases. Returns N, and the sum of their residuals."""
    clear(counts)
    n, total = 0.0, 0.0
    for i in range(len(rows)):
        case = cases[rows[i]]
        counts[unsigned(case.label)] += case.weight
        n += case.weight
        total += case.residual
    return n, total


@step
def impurity(counts: np.ndarray, n: float, criterion: int, xlogx: np.ndarray) -> float:
    """N·Q for N cases, of which Nₖ = N·p̂ₖ are in class k.

    Gini                N·Σ p̂ₖ(1 − p̂ₖ)    =  N − Σ Nₖ² / N
    deviance            −2N·Σ p̂ₖ ln p̂ₖ    =  2(N ln N − Σ Nₖ ln Nₖ)
    misclassification   N·(1 − max p̂ₖ)    =  N − max Nₖ
    """
    total = 0.0
    if criterion == GINI:
        for k in range(len(counts)):
            total += counts[k] * counts[k]
        return n - total / n
    if criterion == DEVIANCE:
        for k in range(len(counts)):
            total += xlogx[counts[k]]
        return 2 * (xlogx[int(n)] - total)
    for k in range(len(counts)):
        total = counts[k] if counts[k] > total else total
    return n - total
