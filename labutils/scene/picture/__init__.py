"""Scenes in matplotlib. Nothing else in labutils imports it, and this is imported only to draw."""
