"""All of a tournament that is seen: its form, its page, the big screen and their socket."""
