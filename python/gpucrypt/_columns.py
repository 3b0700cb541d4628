"""Columns of every kind as chunks, read in place where their layout allows. Only DLPack imports a package."""

import io
import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import repeat
from typing import Any, Literal

from gpucrypt._arrow import arrow_chunks, picks_from
from gpucrypt._catalog import Field
from gpucrypt._fractions import fractions_chunk
from gpucrypt._native import Chunk, Layout, Order, Rows, Slices
from gpucrypt._values import PADDING_HINT, field_value, is_a, is_null

_NEVER_NULL = (str, bytes, bytearray, dict)
_WIDEST_ROW = 80  # One long number must not make every row long.
_SAMPLE = 1024
_FLOATS = ("float32", "float64")
_DLPACK_HOST_DEVICES = (1, 3)  # kDLCPU, and kDLCUDAHost for pinned memory


def _is_arrow(value: object) -> bool:
    return hasattr(value, "__arrow_c_array__") or hasattr(value, "__arrow_c_stream__")


def _is_pandas(value: object) -> bool:
    return is_a(value, "pandas", "Series", "Index") or is_a(value, "pandas.api.extensions", "ExtensionArray")


def is_column(value: Any) -> bool:
    if isinstance(value, str | bytes | bytearray | memoryview | int):
        return False
    if hasattr(value, "__dlpack__") or is_a(value, "numpy", "ndarray"):
        return bool(getattr(value, "ndim", 1) > 0)
    return isinstance(value, Sequence) or _is_arrow(value) or _is_pandas(value)


def chunks_of(field: Field, column: Any, owners: list[object]) -> list[Chunk]:
    """The chunks point into what this adds to `owners`."""
    if is_a(column, "polars", "DataFrame") and column.width == 1:
        column = column.to_series()
    if _is_pandas(column):
        column = _from_pandas(column)
    elif is_a(column, "polars", "Series") and column.dtype == sys.modules["polars"].Object:
        column = column.to_list()  # Through Arrow it would give the objects' addresses.

    if is_a(column, "numpy", "ndarray"):
        chunks = [_from_numpy(field, column, owners)]
    elif _is_arrow(column):
        chunks = arrow_chunks(field, column, owners)
    elif hasattr(column, "__dlpack__"):
        chunks = [_from_numpy(field, _from_dlpack(field, column), owners)]
    else:
        chunks = [_from_objects(field, column)]
    owners += [column, chunks]
    return chunks


def _from_pandas(column: Any) -> Any:
    is_bare = not is_a(column, "pandas", "Series", "Index")
    series = sys.modules["pandas"].Series(column, dtype=column.dtype, copy=False) if is_bare else column
    if getattr(series.dtype, "storage", None) == "pyarrow":
        return series.array.__arrow_array__()
    if is_a(series.dtype, "numpy", "dtype") and series.dtype.kind != "O":
        return series.to_numpy()
    return series.astype(object).to_numpy(na_value=None)


def _from_dlpack(field: Field, tensor: Any) -> Any:
    import numpy

    if tensor.__dlpack_device__()[0] not in _DLPACK_HOST_DEVICES:
        raise field.refuse("an array on this kind of device", "copy it to the host, or to a GPU of CUDA")
    try:
        return numpy.from_dlpack(tensor)
    except (BufferError, RuntimeError) as error:
        raise field.refuse(f"this {type(tensor).__name__}", str(error)) from None


def _from_numpy(field: Field, array: Any, owners: list[object]) -> Chunk:
    kind = array.dtype.kind
    is_masked = is_a(array, "numpy.ma", "MaskedArray")
    is_floats = array.ndim == 1 and field.type == "fraction" and array.dtype.name in _FLOATS and not is_masked
    # Other floats are taken only where they stand for missing values.
    if array.ndim == 1 and not is_floats and (kind in "OUTf" or (is_masked and kind in "iu")):
        return _from_objects(field, array.tolist())
    if is_masked:
        raise field.refuse("a masked array of rows")

    is_rows = array.ndim == 2 and array.dtype == "uint8"
    is_blobs = array.ndim == 1 and array.dtype.name.startswith("void") and array.dtype.names is None
    is_integers = array.ndim == 1 and kind in "iu" and field.takes(int)
    if not (is_rows or is_blobs or is_integers or is_floats):
        hint = "give a uint8 array with a row for each item" if array.ndim > 1 or kind in "iu" else ""
        if kind == "S":
            hint = PADDING_HINT
        raise field.refuse(f"a {array.ndim}-dimensional array of {array.dtype}", hint)

    if array.strides[0] == 0 and len(array) > 1:
        return picks_from(len(array), _from_numpy(field, array[:1], owners), owners)
    if (is_integers or is_floats) and not array.dtype.isnative:
        array = array.astype(array.dtype.newbyteorder())
    if is_rows and array.shape[1] > 1 and array.strides[1] != 1:
        array = array.copy(order="C")
    owners.append(array)
    chunk = Chunk(len(array), Layout.FIXED)
    chunk.data = array.__array_interface__["data"][0]
    chunk.width = array.shape[1] if is_rows else array.itemsize
    chunk.stride = array.strides[0]
    if is_integers:
        chunk.order = Order.SIGNED_LITTLE_ENDIAN if kind == "i" else Order.LITTLE_ENDIAN
    if is_floats:
        chunk.order = Order.FLOATING
    return chunk


def _as_rows(numbers: tuple[int, ...]) -> Chunk | None:
    """Much quicker than a value at a time, where none is negative and all fit a short row."""
    order: Literal["little"] = "little"
    # The first few mostly show the width, and save a pass over all.
    for measured in (numbers[:_SAMPLE], numbers):
        width = max(1, (max(map(int.bit_length, measured)) + 7) // 8)
        if width > _WIDEST_ROW:
            return None
        with suppress(OverflowError):
            rows = io.BytesIO()
            rows.writelines(map(int.to_bytes, numbers, repeat(width), repeat(order)))
            return Rows(rows.getvalue(), width)
    return None


def _from_objects(field: Field, column: Sequence[Any]) -> Chunk:
    items = tuple(column)  # Another thread may change a list.
    as_they_are = {bytes, type(None)} | ({str} if field.takes(str) and field.type != "path" else set())
    types = set(map(type, items))
    if types <= as_they_are:
        return Slices(items)

    is_integer = field.takes(int)
    if is_integer and types == {int} and (rows := _as_rows(items)) is not None:
        return rows
    if field.type == "fraction":
        return fractions_chunk(field, items, types)

    def encode(index: int, item: object) -> bytes | str | None:
        if is_integer and type(item) is int:
            value: bytes | str | int = item
        elif item is None or (not isinstance(item, _NEVER_NULL) and is_null(item)):
            return None
        else:
            value = field_value(field, item, index)
        if isinstance(value, int):
            return value.to_bytes(value.bit_length() // 8 + 1, "little", signed=True)
        return value[::-1] + b"\0" if is_integer and value and isinstance(value, bytes) else value

    chunk = Slices(tuple(map(encode, range(len(items)), items)))
    if is_integer:
        chunk.order = Order.SIGNED_LITTLE_ENDIAN
    return chunk
