"""Many games on a real site, while its parts are killed. See docs/operators/deploying.md."""
