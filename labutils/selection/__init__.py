"""Choosing a model, and measuring the choice honestly."""
