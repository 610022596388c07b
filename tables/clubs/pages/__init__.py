"""A club's pages, files and socket."""
