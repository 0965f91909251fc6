"""Drawings as plain data. Widgets and still figures both describe what they show in these terms."""
