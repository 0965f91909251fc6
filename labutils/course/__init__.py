"""The lessons as files: saving, copying and publishing them."""
