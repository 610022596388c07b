"""The site: settings, routes, accounts and the `soft17` command."""
