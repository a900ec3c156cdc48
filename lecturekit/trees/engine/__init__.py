"""The one tree engine, behind single trees, cross-validation and forests.

It is plain Python that Numba compiles. Read it in this order:

``layout``      the arrays that hold the data and the tree
``sorting``     sorting each column, once
``ranges``      questions about a node's part of a sorted column
``impurity``    what a node predicts, and how mixed it is
``scan``        the best threshold in one column
``levels``      the best subset of a categorical column's levels
``search``      the best split of a node
``surrogates``  stand-in splits, for cases that lack a value
``growth``      splitting node after node
``routing``     sending cases down to their leaves
``links``       weakest-link pruning, and scoring every pruned tree at once
"""
