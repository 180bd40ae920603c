"""Brings the catalogues up to date, or checks them: `python -m languages.update [--check]`."""
