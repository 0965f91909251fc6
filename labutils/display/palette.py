"""One colour-blind-safe palette (Okabe and Ito's), in which a colour always means the same thing."""

BLUE = "#0072B2"
ORANGE = "#E69F00"
GREEN = "#009E73"
VERMILION = "#D55E00"
PURPLE = "#CC79A7"
SKY = "#56B4E9"
GREY = "#8A8F98"
INK = "#24292F"

TRAINING, TRAINING_MARKER = BLUE, "o"
VALIDATION, VALIDATION_MARKER = ORANGE, "s"
CLASSES, CLASS_MARKERS = (BLUE, VERMILION), ("o", "^")
FIT = INK
TRUTH = GREEN  # always dashed
PENALTY = PURPLE
BEST, BEST_MARKER = VERMILION, "*"
SERIES = (BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY)

ERROR_SHADES = ("#FEE838", "#D2C060", "#A59C74", "#7C7B78", "#575D6D", "#2A3F6D", "#00224E")
"""For a degree × λ map, seven even steps along cividis: the lower the error, the brighter the cell."""
