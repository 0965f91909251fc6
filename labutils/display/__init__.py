"""What everything that is shown has in common: colours, the way numbers are written, and the running cell."""
