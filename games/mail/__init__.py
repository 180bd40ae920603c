"""What mail about a game says, and whether it is still worth sending."""
