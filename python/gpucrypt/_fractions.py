"""Python's numbers as a column of fractions, each with its exact value."""

from array import array
from decimal import Decimal
from typing import Any

from gpucrypt._catalog import Field
from gpucrypt._native import Chunk, Order, Rows, Slices
from gpucrypt._values import as_bytes, as_integer, is_a, is_null


def fractions_chunk(field: Field, items: tuple[Any, ...], types: set[type]) -> Chunk:
    chunk: Chunk
    if types == {float}:
        doubles = array("d", items)
        chunk = Rows(doubles.tobytes(), doubles.itemsize)
        chunk.order = Order.FLOATING
    else:
        chunk = Slices(tuple(_as_text(field, index, item) for index, item in enumerate(items)))
        chunk.order = Order.DECIMAL_TEXT
    return chunk


def _as_text(field: Field, index: int, item: Any) -> str | None:
    if isinstance(item, Decimal):
        return "nan" if item.is_nan() else str(item)
    if isinstance(item, float) or is_a(item, "numpy", "float16", "float32"):
        return str(Decimal.from_float(float(item)))
    if (number := as_integer(item)) is not None:
        return hex(number)
    if (octets := as_bytes(item)) is not None:
        return "0x" + octets.hex()
    if is_null(item):
        return None
    raise field.refuse(f"{type(item).__name__} (item {index})")
