"""The queries that pages and services share."""
