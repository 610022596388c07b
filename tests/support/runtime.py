"""Gives pages that are fetched by Django's test client what casino/application.py would."""

from concurrent.futures import Future

from casino.application import build_runtime, page_scope
from tables.odds.cache import AnalysisCache
from tests.support.odds import analysis_of, indices_of, run_of

scope = {}


class SharedAnalyses(AnalysisCache):
    """Worked out once for all the tests, with no thread or child process to outlive one."""

    def __init__(self):
        super().__init__()
        self.indices._request = lambda rules, *_: _finished(indices_of(rules))
        self.indices.knows = lambda _: True
        self.runs._request = lambda order, *_: _finished(run_of(order))
        self.runs.knows = lambda _: True

    def _request(self, rules, *_, **__):
        return _finished(analysis_of(rules))


def _finished(result):
    request = Future()
    request.set_result(result)
    return request


def start_afresh():
    """A new runtime for the next test, as in a process that has just started."""
    runtime = build_runtime(SharedAnalyses())
    scope.update(page_scope(runtime))
    return runtime


def add_scope(get_response):
    def middleware(request):
        vars(request).setdefault("scope", scope)
        return get_response(request)

    return middleware
