"""Trains the evaluation that `hard` plays by. See docs/developers/training.md."""
