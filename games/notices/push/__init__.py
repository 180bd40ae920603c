"""Web push, and the devices that take it."""
