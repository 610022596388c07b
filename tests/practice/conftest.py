from tests.stats.conftest import archive, see

__all__ = ["archive", "see"]
