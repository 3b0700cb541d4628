"""Which calls may run on the main thread, where Ctrl-C must wait for them.

A helper thread can take longer to start than a small call does. So a call does without one if the last of
its kind was quick. A kind holds all that decides the cost, and of a value that may be secret only its length.
"""

import time
from collections.abc import Callable, Hashable, Mapping

from gpucrypt._catalog import Command
from gpucrypt._keys import Key
from gpucrypt._native import Chunk, Table

MOST_ITEMS = 1 << 17
_QUICK_SECONDS = 0.02
_MOST_KINDS = 1024
_quick_kinds: set[Hashable] = set()


def kind_of(
    command: Command, values: Mapping[str, object], columns: Mapping[str, list[Chunk]], size: int
) -> Hashable:
    """None where the cost cannot be told: a text may pick a key, and an integer's length counts for much."""
    parts: list[Hashable] = [command.name, size.bit_length()]
    for name, chunks in columns.items():
        longest = chunks[0].longest() if len(chunks) == 1 else None
        type_ = command.fields[name].type
        if type_ in ("text", "path") or (type_ == "integer" and longest is None):
            return None
        parts += name, longest and longest.bit_length()
    for name, value in values.items():
        declared = command.fields.get(name) or command.options[name]
        if isinstance(value, Key):
            parts += name, value._serial
        elif not isinstance(value, int | str | bytes) or (
            declared.type == "integer" and isinstance(value, str)
        ):
            return None
        elif declared.type in ("integer", "bytes", "message", "object"):
            parts += name, value.bit_length() // 8 if isinstance(value, int) else len(value)
        else:
            parts += name, value
    return tuple(parts)


def run(kind: Hashable, directly: Callable[[], Table], watched: Callable[[], Table]) -> Table:
    was_quick = kind in _quick_kinds
    _quick_kinds.discard(kind)
    start = time.monotonic()
    table = directly() if was_quick else watched()
    if kind is not None and time.monotonic() - start < _QUICK_SECONDS and not table.errors(1):
        if len(_quick_kinds) >= _MOST_KINDS:
            _quick_kinds.clear()
        _quick_kinds.add(kind)
    return table
