"""Which bot a review is the opinion of. Figures from two editions can't be compared."""

# Raise it when a position would get another verdict. tests/review/test_edition.py says when.
EDITION = "2"
