"""A player's own affairs: guests, confirming, tokens, blocks, export and erasure."""
