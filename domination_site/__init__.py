"""Holds the site's settings, and the processes that run it."""

__version__ = "1.0.0"  # here, since the image has neither pyproject.toml nor a package's metadata
