"""The widgets: state (no drawing) → scene (geometry and text) → picture, live view or saved page."""
