"""The site's logo, contact, terms, imprint, announcement and privacy notice."""
