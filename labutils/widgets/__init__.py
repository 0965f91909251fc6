"""The widgets: action → state → scene → host. `entry_points.py` joins a state to a host."""
