"""The arithmetic of tournaments: who plays whom, and who is ahead. No Django."""
