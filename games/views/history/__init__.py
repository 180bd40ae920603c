"""The pages for looking back at games."""
