"""Assignments that can count: each learner has data of their own, and predicts rows whose y is kept."""
