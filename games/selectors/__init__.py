"""Questions about games that pages, the API, mails and services share. Nothing here writes."""
