"""Keys, which stay in the library's memory."""

import itertools
import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from gpucrypt import _native
from gpucrypt._errors import ArgumentTypeError, Error, pass_on_warnings
from gpucrypt._values import c_string

KeySource = str | os.PathLike[str] | bytes | bytearray | memoryview
_serials = itertools.count()


class Key:
    """One key or a set of them, from `load_key`. It is wiped when the last reference goes."""

    __module__ = "gpucrypt"

    def __init__(self, handle: _native.Keys) -> None:
        self._handle = handle
        self._serial = next(_serials)

    def describe(self) -> list[dict[str, Any]]:
        """The `name`, `type` and `fingerprint` of each key, and whether it is `private`.

        >>> [key["name"] for key in gpucrypt.load_key(["p256.pem", "p384.pem"]).describe()]
        ['p256', 'p384']
        """
        described: list[dict[str, Any]] = json.loads(self._handle.describe())
        return described

    def __repr__(self) -> str:
        first, *others = self.describe()
        half = "private" if first["private"] else "public"
        more = f" and {len(others)} more" if others else ""
        return f"<gpucrypt.Key {first['name']!r} ({first['type']}, {half}){more}>"

    def __reduce__(self) -> NoReturn:
        raise ArgumentTypeError("a key cannot be pickled; call load_key in the process that uses it")


def load_key(
    source: KeySource | Sequence[KeySource], passphrase: str | bytes | None = None, *, name: str | None = None
) -> Key:
    """Load a key file in any format that the command takes, a folder of them, or a list of either.

    `source` is a path, or the file's contents as bytes, for which `name` stands in for the file's name.
    Several contents are named by their places in the list: key#1, key#2.
    Load a key once and keep it: its tables stay ready on the GPU for as long as it lasts.

    >>> gpucrypt.load_key("p256.pub.pem").describe()[0]["private"]
    False
    """
    secret = None if passphrase is None else c_string("passphrase", passphrase)
    sources = source if isinstance(source, list | tuple) else [source]
    names = [name] * len(sources)
    if sum(isinstance(each, bytes | bytearray | memoryview) for each in sources) > 1:
        names = [f"{Path(name or 'key').stem}#{number + 1}" for number in range(len(sources))]
    key = Key(_joined([_load(each, secret, called) for each, called in zip(sources, names, strict=True)]))
    pass_on_warnings()
    return key


def _load(source: object, passphrase: bytes | None, name: str | None) -> _native.Keys:
    if isinstance(source, bytes | bytearray | memoryview):
        return _native.Keys.from_bytes(
            bytes(source), None if name is None else c_string("name", name), passphrase
        )
    # A message about a missing file would quote the key.
    if isinstance(source, str) and (
        "\n" in source or "-----BEGIN" in source or source.lstrip().startswith("{")
    ):
        raise Error("source: a str is a path; give the key itself as bytes")
    return _native.Keys.from_file(c_string("source", source), passphrase)


def _joined(parts: list[_native.Keys]) -> _native.Keys:
    return parts[0] if len(parts) == 1 else _native.Keys.join(parts)


def handle_of(keyword: str, value: object) -> _native.Keys:
    """Of a key, or of a list of them."""
    handles = []
    for key in value if isinstance(value, list | tuple) else [value]:
        if not isinstance(key, Key):
            raise ArgumentTypeError(f"{keyword}: takes what load_key returns, not {type(key).__name__}")
        handles.append(key._handle)
    return _joined(handles)
