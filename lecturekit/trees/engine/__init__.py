"""The one tree engine, behind single trees, cross-validation and forests.

It is plain Python that Numba compiles. Read it in this order:

``compiler``    what ``@kernel`` and ``@step`` mean
``layout``      the arrays that hold the data and the tree
``sorting``     sorting each column, once
``impurity``    what a node predicts, and how mixed it is
``columns``     one node's part of a sorted column
``scan``        the gain of every threshold in one column
``cuts``        the best of those thresholds
``levels``      the best subset of a categorical column's levels
``search``      the best split of a node
``surrogates``  stand-in splits, for cases that lack a value
``partition``   keeping each node's rows together in the sorted columns
``piles``       the same, put off until a forest draws the column
``splitting``   carrying out a split
``growth``      splitting node after node
``routing``     sending cases down to their leaves
``links``       weakest-link pruning, and scoring every pruned tree at once
``heap``        a priority queue, for the frontier and for ranking levels
"""
