"""Data to fit: made up, bundled, or the learner's own."""
