"""The rules of Domination. Standard library only: no Django, no clock, no global randomness."""
