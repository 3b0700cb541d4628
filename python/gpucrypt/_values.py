"""Single Python values as the library takes them."""

import json
import operator
import os
import sys
from collections.abc import Mapping
from typing import Any, SupportsIndex

from gpucrypt._catalog import Field, Option
from gpucrypt._errors import ArgumentTypeError, Error

_FLOAT_HINT = "a float may have lost digits, so read the data as a nullable integer type, such as Int64"
PADDING_HINT = (
    "NumPy drops its final zero bytes, which may be data; view the array as uint8 rows, or give bytes"
)
# No field takes this many, and a Decimal of a few characters can stand for billions.
_MOST_DIGITS = 20_000


def float_hint(field: Field) -> str:
    return _FLOAT_HINT + (", or give paillier_encrypt fraction_bits" if field.name == "value" else "")


def is_a(value: object, package: str, *classes: str) -> bool:
    """It imports nothing: a value can only be of a package that is loaded."""
    module = sys.modules.get(package)
    return module is not None and any(isinstance(value, getattr(module, name, ())) for name in classes)


def is_null(value: Any) -> bool:
    """Whether it is one of the ways in which Python, NumPy and pandas write a missing value."""
    if is_a(value, "numpy.ma", "MaskedArray"):
        return bool(value.ndim == 0 and value.mask)
    if is_a(value, "decimal", "Decimal"):
        return bool(value.is_nan())
    if isinstance(value, float) or is_a(value, "numpy", "floating", "datetime64", "timedelta64"):
        return bool(value != value)
    pandas = sys.modules.get("pandas")
    return value is None or value is getattr(pandas, "NA", None) or value is getattr(pandas, "NaT", None)


def as_bytes(value: object) -> bytes | None:
    """The memory of wider numbers, or of rows, is not one value. NumPy's bytes_ may be only part of one."""
    if type(value) is bytes:
        return value
    if isinstance(value, memoryview):
        return bytes(value) if (value.ndim, value.itemsize) == (1, 1) and value.format != "?" else None
    return (
        bytes(value) if isinstance(value, bytes | bytearray) and not is_a(value, "numpy", "bytes_") else None
    )


def as_integer(value: Any) -> int | None:
    """An int of Python, NumPy or gmpy2, or a whole Decimal. A bool is none, and nor is an array."""
    if is_a(value, "decimal", "Decimal"):
        is_whole = (
            value.is_finite() and value.adjusted() < _MOST_DIGITS and value == value.to_integral_value()
        )
        return int(value) if is_whole else None
    if isinstance(value, bool) or not isinstance(value, SupportsIndex) or getattr(value, "ndim", 0) != 0:
        return None
    try:
        return None if hasattr(value, "mask") and is_null(value) else operator.index(value)
    except TypeError:
        return None


def utf8(keyword: str, text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:  # It holds the whole text, which may be a passphrase.
        raise Error(f"{keyword}: a str has a lone surrogate, and so no UTF-8") from None


def _as_path(value: str | bytes | os.PathLike[Any]) -> bytes | str:
    """A str that names no file stays one."""
    try:
        return os.fsencode(value)
    except UnicodeEncodeError:
        return str(value)


def c_string(keyword: str, value: object) -> bytes:
    if not isinstance(value, str | bytes | os.PathLike):
        raise ArgumentTypeError(f"{keyword}: takes str, not {type(value).__name__}")
    encoded = _as_path(value)
    if isinstance(encoded, str):
        encoded = utf8(keyword, encoded)
    if b"\0" in encoded:
        raise Error(f"{keyword}: cannot hold a NUL")
    return encoded


def field_value(field: Field, value: object, index: int | None = None) -> bytes | str | int:
    """`index` says, for a message, where in a column the value is."""
    if isinstance(value, str) and field.takes(str) and field.type != "path":
        return value
    if (octets := as_bytes(value)) is not None:
        return octets
    if field.type == "path" and isinstance(value, str | os.PathLike):
        return _as_path(value)
    if field.takes(int) and (number := as_integer(value)) is not None:
        return number
    place = "" if index is None else f" (item {index})"
    if field.type == "object" and isinstance(value, Mapping):
        try:
            return json.dumps(dict(value), separators=(",", ":"), ensure_ascii=False, allow_nan=False)
        except (TypeError, ValueError, RecursionError) as error:
            raise ArgumentTypeError(f"{field.name}: {error}{place}") from None
    raise field.refuse(type(value).__name__ + place, _hint(field, value))


def _hint(field: Field, value: object) -> str:
    if isinstance(value, str):
        return "decode it first"
    if isinstance(value, bytes):
        return PADDING_HINT
    if isinstance(value, memoryview):
        return "it is no row of bytes; give the array itself"
    if field.takes(int) and is_a(value, "decimal", "Decimal"):
        return f"it must be a whole number of at most {_MOST_DIGITS:,} digits"
    if field.takes(int) and isinstance(value, float):
        return float_hint(field)
    return ""


def option_text(option: Option, value: object) -> bytes:
    """As it would stand on the command line."""
    if option.type == "flag":
        if not isinstance(value, bool):
            raise ArgumentTypeError(f"{option.name}: takes True or False, not {type(value).__name__}")
        return b"true" if value else b"false"
    if option.type == "bytes":
        raise ArgumentTypeError(f"{option.name}: takes bytes, not {type(value).__name__}")
    if (number := as_integer(value)) is not None:
        value = hex(number) if option.type == "integer" or number.bit_length() > 64 else str(number)
    elif isinstance(value, bool | float):
        raise ArgumentTypeError(f"{option.name}: takes int or str, not {type(value).__name__}")
    return c_string(option.name, value)
