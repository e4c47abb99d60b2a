"""One metric to a file.

A complexity metric takes gold and predicted scores and a matrix of weights, one row for each resample of the
items, and gives one figure for each. A substitution metric scores one item; the figure is the items' mean.
"""
