"""The widgets that draw the cost over two weights: `penalty_example` and `descent_example`."""
