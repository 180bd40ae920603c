"""The pages. A view reads a request, calls a service or a selector, and answers."""
