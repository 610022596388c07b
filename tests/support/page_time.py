"""Keeps a stall of a few seconds, as on a busy machine, from changing what a page shows."""

from contextlib import contextmanager

# A page skips the animations, cheers and commentary of a frame that is over 4 seconds late. So a
# frame that a stall has held up is made 2 seconds late. Any other is left alone, and a frame that
# is a minute late is one whose test has moved a clock.
NO_LATE_FRAMES = """{
  const parse = JSON.parse;
  let offset = -Infinity; // the room's time less the page's, from the promptest message
  JSON.parse = (...text) => {
    const message = parse(...text);
    if (message?.type !== "snapshot" && message?.type !== "frame") return message;
    if (message.now) offset = Math.max(offset, message.now - performance.now());
    const late = performance.now() + offset - message.now;
    if (message.type === "frame" && late > 2000 && late < 60_000) message.now += late - 2000;
    return message;
  };
}"""
# No notice lasts under 2.5 seconds. A held timer is an interval, which `clearTimeout` also ends.
HOLD_LONG_TIMERS = """{
  const wait = setTimeout;
  window.setTimeout = (then, ms, ...rest) => {
    if (!(ms >= 2500 && sessionStorage.timersAreHeld)) return wait(then, ms, ...rest);
    const timer = setInterval(() => {
      if (sessionStorage.timersAreHeld) return;
      clearInterval(timer);
      then(...rest);
    }, ms);
    return timer;
  };
}"""


@contextmanager
def long_timers_held(page):
    """A timer of 2.5 seconds or more that is set in this block fires only after the block.

    So a passing notice stays until it has been checked. The page may go to another of the room's.
    """
    page.add_init_script(HOLD_LONG_TIMERS)
    page.evaluate(f"() => {{ {HOLD_LONG_TIMERS} sessionStorage.timersAreHeld = 'yes' }}")
    yield
    page.evaluate("delete sessionStorage.timersAreHeld")
