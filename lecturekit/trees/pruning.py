"""The sequence of subtrees that weakest-link pruning passes through."""

from typing import NamedTuple

import numpy as np

from lecturekit.trees.engine.layout import LEAF, TIE, Tree
from lecturekit.trees.engine.links import collapse_points


class Path(NamedTuple):
    """The pruned trees, root first, each with the smallest α at which it is the answer."""

    leaves: np.ndarray
    alpha: np.ndarray
    risk: np.ndarray


def node_alphas(tree: Tree) -> np.ndarray:
    """For each node, the α from which it is not split. It never rises from parent to child."""
    alphas = np.empty(len(tree.nodes))
    collapse_points(tree, alphas, np.empty(len(alphas), np.int64))
    return alphas


def parents(tree: Tree) -> np.ndarray:
    """Each node's parent, and −1 for the root."""
    left = tree.forks["left"]
    splits, result = np.flatnonzero(left != LEAF), np.full(len(left), -1)
    result[left[splits]] = result[left[splits] + 1] = splits
    return result


def pruning_path(tree: Tree, least_alpha: float) -> Path:
    """Undo the pruning: from the root, restore the splits in order of falling α."""
    alphas, left, risk = node_alphas(tree), tree.forks["left"], tree.nodes["risk"]
    splits = np.flatnonzero(alphas > 0)
    splits = splits[np.argsort(-alphas[splits], kind="stable")]
    saved = risk[splits] - risk[left[splits]] - risk[left[splits] + 1]
    alpha = np.append(alphas[splits], least_alpha)
    # Summed from the full tree upwards, so that a small risk is not lost beside the root's.
    least_risk = risk[_subtree(tree, alphas > 0) & (alphas == 0)].sum()
    total = least_risk + np.append(np.cumsum(saved[::-1])[::-1], 0)
    total[0] = risk[0]
    new = np.flatnonzero(np.append(True, alpha[1:] * (1 + TIE) < alpha[:-1]))  # ties go together
    return Path(new + 1, alpha[new], total[new])


def prune(tree: Tree, alpha: float) -> Tree:
    """The smallest subtree that minimises C_α(T) = R(T) + α|T|."""
    is_split = node_alphas(tree) > alpha * (1 + TIE)
    kept = _subtree(tree, is_split)
    forks, new_index = tree.forks[kept], np.cumsum(kept) - 1
    forks["left"] = np.where(is_split[kept], new_index[forks["left"]], LEAF)
    return tree._replace(forks=forks, nodes=tree.nodes[kept], values=tree.values[kept])


def _subtree(tree: Tree, is_split: np.ndarray) -> np.ndarray:
    """Which nodes remain: the root, and the children of every node that is still split."""
    kept, left = np.zeros(len(is_split), bool), tree.forks["left"][is_split]
    kept[0] = kept[left] = kept[left + 1] = True
    return kept
