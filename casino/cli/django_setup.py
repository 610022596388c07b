def set_up_django() -> None:
    import django  # not at the top, because `odds` and `simulate` usually run without it

    django.setup()
