"""`overfit_example`: polynomial fits under a degree slider and a λ slider."""
