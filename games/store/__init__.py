"""Between the database's rows and the engine's values."""
