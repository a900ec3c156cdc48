"""Bagging and random forests, grown by the same engine as single trees."""

from lecturekit.forests.estimators import ForestClassifier, ForestRegressor

__all__ = ["ForestClassifier", "ForestRegressor"]
