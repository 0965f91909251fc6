"""Checks on arguments, kept apart so that the formulas stay bare. For validation *data*, see selection/."""
