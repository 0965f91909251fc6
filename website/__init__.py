"""The web edition: the lessons as static pages, with our Python running in the browser."""
