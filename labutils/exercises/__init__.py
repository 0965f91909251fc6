"""Check a learner's function, and name the mistake in it."""
