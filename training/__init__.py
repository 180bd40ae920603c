"""Trains the evaluation that `hard` plays by. See docs/developers/bots.md."""
