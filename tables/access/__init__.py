"""Who may see and do what. Pages, files and sockets all ask `routes.why_refused`."""
