"""The widgets: action → state → scene → host. `examples.py` joins a state to a host."""
