"""The staff's pages and actions, and the site's status."""
