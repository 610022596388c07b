"""The reader's language: choosing it, and putting messages and numbers into it."""
