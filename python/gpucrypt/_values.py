"""Single Python values as the library takes them."""

import json
import operator
import os
from collections.abc import Mapping
from typing import SupportsIndex

from gpucrypt._catalog import Field, Option
from gpucrypt._errors import ArgumentTypeError, Error


def c_string(keyword: str, value: object) -> bytes:
    if not isinstance(value, str | bytes | os.PathLike):
        raise ArgumentTypeError(f"{keyword}: takes str, not {type(value).__name__}")
    try:
        encoded = os.fsencode(value)
    except UnicodeEncodeError:  # It holds the whole text, which may be a passphrase.
        raise not_unicode(keyword) from None
    if b"\0" in encoded:
        raise Error(f"{keyword}: cannot hold a NUL")
    return encoded


def not_unicode(keyword: str) -> Error:
    return Error(f"{keyword}: a str has a lone surrogate, and so no UTF-8")


def as_integer(value: object) -> int | None:
    """An int of Python, NumPy or gmpy2. A bool is none, and nor is an array."""
    if isinstance(value, bool) or not isinstance(value, SupportsIndex) or getattr(value, "ndim", 0) != 0:
        return None
    try:
        return operator.index(value)
    except TypeError:
        return None


def _as_json(keyword: str, value: Mapping[str, object]) -> str:
    try:
        return json.dumps(dict(value), separators=(",", ":"), ensure_ascii=False, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise ArgumentTypeError(f"{keyword}: {error}") from None


def field_value(field: Field, value: object, place: str = "") -> bytes | int:
    """`place` says, for a message, where in a column the value is."""
    if isinstance(value, bytes | bytearray) or (isinstance(value, memoryview) and value.ndim == 1):
        return bytes(value)
    if field.type == "path" and isinstance(value, str | os.PathLike):
        return os.fsencode(value)
    if field.type == "object" and isinstance(value, Mapping):
        value = _as_json(field.name, value)
    if field.takes(str) and isinstance(value, str):
        try:
            return value.encode()
        except UnicodeEncodeError:
            raise not_unicode(field.name) from None
    if field.takes(int) and (number := as_integer(value)) is not None:
        return number
    raise field.refuse(type(value).__name__ + place, "decode it first" if isinstance(value, str) else "")


def option_text(option: Option, value: object) -> bytes:
    """As it would stand on the command line."""
    if option.type == "flag":
        if not isinstance(value, bool):
            raise ArgumentTypeError(f"{option.name}: takes True or False, not {type(value).__name__}")
        return b"true" if value else b"false"
    if option.type == "bytes":
        raise ArgumentTypeError(f"{option.name}: takes bytes, not {type(value).__name__}")
    if (number := as_integer(value)) is not None:
        value = hex(number) if option.type == "integer" else str(number)
    elif isinstance(value, bool | float):
        raise ArgumentTypeError(f"{option.name}: takes int or str, not {type(value).__name__}")
    elif isinstance(value, Mapping):
        value = _as_json(option.name, value)
    elif isinstance(value, list | tuple):
        value = b",".join(c_string(option.name, each) for each in value)
    return c_string(option.name, value)
