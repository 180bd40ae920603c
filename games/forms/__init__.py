"""Reading and checking what users type. A form writes nothing."""
