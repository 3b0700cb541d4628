"""Runs the library on a helper thread, so that the caller's can take Ctrl-C."""

import threading
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
_POLL_SECONDS = 0.1


def watch(
    run: Callable[[], T],
    cancel: Callable[[], None],
    borrowed: object,
    tick: Callable[[], None] = lambda: None,
) -> T:
    """`borrowed` has the memory that `run` reads, and `tick` is called ten times a second."""
    results: list[T] = []
    errors: list[BaseException] = []
    done = threading.Event()

    def work(_kept: object) -> None:
        try:
            results.append(run())
        except BaseException as error:
            errors.append(error)
        done.set()

    helper = threading.Thread(target=work, args=(borrowed,), name="gpucrypt", daemon=False)
    try:
        helper.start()
        while not done.wait(_POLL_SECONDS):
            tick()
    finally:
        if not done.is_set():
            cancel()
        # A launch cannot be stopped. The helper keeps the columns for as long as it waits for one.
        if helper.is_alive():
            helper.join(None if done.is_set() else _POLL_SECONDS)
    if results:
        return results[0]
    # Left in the list, the error would be in a cycle with this frame, which holds the caller's columns.
    raise errors.pop()
