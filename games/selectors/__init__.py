"""Every read that a page, the API or a mail needs."""
