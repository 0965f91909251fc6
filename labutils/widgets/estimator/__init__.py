"""`estimator_example`: any scikit-learn estimator, under a slider for one of its parameters."""
