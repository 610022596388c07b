"""Server CPU per action, flat out and at a steady 100 actions a second."""

from contextlib import ExitStack
from dataclasses import replace

from benchmarks.bench import Bench, Figures
from benchmarks.crowd import crowds_at, take_turns
from benchmarks.moves import SEATS
from casino.config.languages import LANGUAGES

TABLES = 50
STEADY_RATE = 100

# Each ratio's numerator and denominator.
RATIOS = {
    "cpu_seven_languages_vs_english": ("seven_languages_cpu_ms", "sqlite_cpu_ms"),
    "cpu_vs_plain_channels": ("sqlite_cpu_ms", "plain_channels_cpu_ms"),
    "cpu_vs_plain_channels_postgres": ("postgres_cpu_ms", "plain_channels_postgres_cpu_ms"),
    "cpu_vs_plain_channels_postgres_with_services": (
        "postgres_cpu_with_services_ms",
        "plain_channels_postgres_cpu_with_services_ms",
    ),
}


def measure(bench: Bench) -> Figures:
    populated = bench.populate(TABLES)
    launchers = {"sqlite": bench.serve(populated)}
    languages = [code for code, _ in LANGUAGES[:SEATS]]
    launchers["seven_languages"] = bench.serve_copy(replace(populated, languages=languages))
    with bench.optional("plain Channels"):
        launchers["plain_channels"] = bench.plain_channels(populated)
    with bench.optional("PostgreSQL"):
        populated = bench.populate(TABLES, postgres=True)
        launchers["postgres"] = bench.serve(populated)
        launchers["plain_channels_postgres"] = bench.plain_channels(populated)

    with ExitStack() as stack:
        servers = [stack.enter_context(launcher) for launcher in launchers.values()]
        crowds = stack.enter_context(crowds_at(servers))
        take_turns(crowds, turns=1, seconds=2 if bench.quick else 4)  # to warm up
        results = take_turns(crowds, turns=2 if bench.quick else 12, seconds=1)
        [steady] = take_turns(crowds[:1], 1 if bench.quick else 8, 2, STEADY_RATE)

    figures = {"sqlite_steady_cpu_ms": steady.cpu_ms}
    for name, result in zip(launchers, results, strict=True):
        figures[f"{name}_cpu_ms"] = result.cpu_ms
        if result.services_cpu_seconds:
            figures[f"{name}_cpu_with_services_ms"] = result.cpu_with_services_ms
        figures[f"{name}_actions_per_second"] = result.per_second
        figures[f"{name}_p50_ms"] = result.p50_ms
    for ratio, (ours, theirs) in RATIOS.items():
        if theirs in figures:
            figures[ratio] = figures[ours] / figures[theirs]
    return figures
