"""Save a widget as its picture.

A saved reference to a live widget outlives its kernel, and then shows as "model not found".
Installing the package adds this module to the Jupyter server. It touches only labutils' own outputs.
"""

from typing import Any

LIVE_VIEW = "application/vnd.jupyter.widget-view+json"
OURS = "labutils"
"""The key in an output's metadata that marks it as one of our widgets."""


def keep_pictures_only(notebook: dict[str, Any]) -> None:
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if OURS in output.get("metadata", {}):
                output["data"].pop(LIVE_VIEW, None)


def _before_saving(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook":
        keep_pictures_only(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_saving)
