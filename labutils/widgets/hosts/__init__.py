"""Hosts show a scene and report actions. None of them knows a particular widget."""
