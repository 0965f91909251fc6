"""The lessons as files: finding them, and handing them out for study or for grading."""
