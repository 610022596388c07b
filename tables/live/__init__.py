"""Live tables: sockets in, one writer, frames out."""
