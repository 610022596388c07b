"""What the database keeps of a table. Only the writer changes its live state and its seats."""
