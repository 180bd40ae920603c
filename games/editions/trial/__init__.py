"""Trials: bots play an edition many times, and a page reports how it went."""
