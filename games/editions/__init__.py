"""The workshop: editions, which are named maps with their house rules."""
