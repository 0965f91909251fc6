"""`network_example`: a neural network under sliders for the training step and λ."""
