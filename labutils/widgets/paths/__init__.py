"""`path_example`: a linear model of a wide table, along its regularization path."""
