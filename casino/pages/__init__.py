"""Answering HTTP requests without holding up play."""
