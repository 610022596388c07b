"""Choosing a table's rules: what the admin's form and the players' forms share."""
