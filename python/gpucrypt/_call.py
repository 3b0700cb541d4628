"""One call of a command: its arguments, and its run."""

import sys
import threading
from collections.abc import Mapping
from typing import SupportsIndex

from gpucrypt import _native, _quick_calls
from gpucrypt._catalog import Command
from gpucrypt._columns import chunks_of, is_column
from gpucrypt._errors import ArgumentTypeError, Error
from gpucrypt._gpu_arrays import gpu_chunk, gpu_of
from gpucrypt._group_matrix import group_rows, is_matrix
from gpucrypt._keys import handle_of
from gpucrypt._values import as_bytes, field_value, option_text, utf8
from gpucrypt._watching import watch

_BAR_WIDTH = 30


def _count_of(command: Command, count: object) -> int:
    if isinstance(count, bool) or not isinstance(count, SupportsIndex):
        raise ArgumentTypeError(f"{command.name} needs an int as its count")
    return count.__index__()


class Call:
    def __init__(self, command: Command, arguments: Mapping[str, object], errors: str) -> None:
        if errors not in ("raise", "null"):
            raise Error("errors is 'raise' or 'null'")
        self._command = command
        self._native = _native.Call(command.name)
        self._owners: list[object] = []
        self._values: dict[str, object] = {}
        self._columns: dict[str, list[_native.Chunk]] = {}
        self._size = 1
        self._reads_files = False

        for name in arguments.keys() - {*command.positionals, *command.keywords}:
            raise ArgumentTypeError(f"{command.name} has no argument {name!r}")
        for name, value in arguments.items():
            if value is None and command.refuses_none(name):
                raise ArgumentTypeError(f"{name}: is None; give its value, or leave the keyword out")
        given = {name: value for name, value in arguments.items() if value is not None}
        if "features" in command.options and is_matrix(given.get("groups")):
            given["group_rows"], given["features"] = group_rows(given.pop("groups"))
        self._has_fractions = "fraction_bits" in given
        fields = [name for name in given if name in command.fields]
        columns = {name for name in fields if is_column(given[name])}
        # Single values make one item, which can fail as any other does.
        usual = command.positionals[-1]
        main = usual if usual in given else command.positionals_beside(given)[-1]
        if "count" in given or not command.fields:
            self._size = _count_of(command, given.get("count"))
        elif not columns and (main in given or not any(command.fields[name].needed for name in fields)):
            if main not in arguments:
                raise ArgumentTypeError(f"{command.name} needs {main}")
            given[main] = [arguments[main]]
            columns.add(main)

        for name, value in given.items():
            if name in columns:
                self._set_column(name, value)
            else:
                self._set_value(name, value)
                self._values[name] = value
            self._reads_files |= name in fields and command.fields[name].type == "path"
        if errors == "raise":
            self._native.set_text("fail_fast", b"true")

    def _set_column(self, name: str, column: object) -> None:
        field, gpu = self._command.fields[name], gpu_of(column)
        if self._has_fractions and name == "value":
            field = field._replace(type="fraction")
        if gpu is None:
            chunks = chunks_of(field, column, self._owners)
        else:
            chunks = [gpu_chunk(field, column, self._owners)]
        for chunk in chunks:
            self._native.add_chunk(name, chunk, _native.HOST if gpu is None else gpu)
        self._columns[name] = chunks
        self._size = sum(chunk.count for chunk in chunks)

    def _set_value(self, name: str, value: object) -> None:
        field, option = self._command.fields.get(name), self._command.options.get(name)
        # An option reads an integer from a str, as "0x…" or "@FILE".
        if field is not None and not (option and option.type == "integer" and isinstance(value, str)):
            shared = field_value(field, value)
            if isinstance(shared, int):
                self._native.set_text(name, hex(shared).encode())
            else:
                self._native.set_bytes(name, utf8(name, shared) if isinstance(shared, str) else shared)
            return
        assert option is not None
        if option.type == "keys":
            self._native.set_keys(name, handle_of(name, value))
        elif option.type in ("bytes", "integer") and (octets := as_bytes(value)) is not None:
            self._native.set_bytes(name, octets)
        elif option.type == "texts" and isinstance(value, list | tuple):
            if not value:
                raise Error(f"{name}: an empty list allows nothing; give a value, or leave the keyword out")
            for each in value:
                self._native.set_text(name, option_text(option, each))
        else:
            self._native.set_text(name, option_text(option, value))

    def run(self, progress: bool) -> _native.Table:
        """The library runs on a helper thread wherever this one must draw the bar, or take Ctrl-C."""
        if progress:
            return self._watch(progress)
        is_single = self._size <= 1 and not self._reads_files
        if is_single or threading.current_thread() is not threading.main_thread():
            return self._native.run()
        if self._size > _quick_calls.MOST_ITEMS or self._reads_files:
            return self._watch(progress)
        kind = _quick_calls.kind_of(self._command, self._values, self._columns, self._size)
        return _quick_calls.run(kind, self._native.run, lambda: self._watch(progress))

    def _watch(self, progress: bool) -> _native.Table:
        if not progress:
            return watch(self._native.run, self._native.cancel, self)
        try:
            return watch(self._native.run, self._native.cancel, self, lambda: self._draw_bar(""))
        finally:
            self._draw_bar("\n")

    def _draw_bar(self, end: str) -> None:
        done = self._native.progress()
        share = done / self._size if self._size else 1
        bar = ("#" * int(share * _BAR_WIDTH)).ljust(_BAR_WIDTH)
        line = f"\r{self._command.name} {int(100 * share):3}% [{bar}] {done:,}/{self._size:,}"
        print(line, end=end, file=sys.stderr, flush=True)
