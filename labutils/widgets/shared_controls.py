"""Controls that more than one widget has."""

from labutils.scene.types import Control


def penalty_switch(penalty: str) -> Control:
    return Control(
        "penalty", "switch", "", penalty, [("l2", "L2"), ("l1", "L1")], "Ridge (L2) or the lasso (L1)"
    )


def spacing_menu(spacing: str, row: int = 0) -> Control:
    return Control(
        "spacing", "menu", "x values", spacing, [("even", "evenly spread"), ("random", "random")], row=row
    )
