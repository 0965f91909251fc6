"""The lessons as files: saving them, and copying them into a folder."""
