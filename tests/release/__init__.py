"""The guard of what each release promised: its public names, and the data that it stored."""
