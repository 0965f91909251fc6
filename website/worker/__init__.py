"""The site's own Python, which runs in the browser beside labutils. It needs only numpy and the package."""
