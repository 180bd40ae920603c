"""Works out who plays whom, and who is ahead, without Django."""
