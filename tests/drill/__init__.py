"""Many games at once on a real site, while its parts are killed. See docs/deploying.md."""
