"""Columns on a GPU, by DLPack. They are shaped as NumPy's are, and read in place."""

from typing import Any

from gpucrypt._catalog import Field
from gpucrypt._native import Chunk, GpuArray, Layout, Order

DLPACK_CPU = 1
DLPACK_CUDA = 2
_DEFAULT_STREAM = 1  # The library waits for it, and the array's owner makes it wait for its own.


def gpu_of(column: object) -> int | None:
    if not hasattr(column, "__dlpack_device__") or hasattr(column, "__arrow_c_array__"):
        return None
    kind, index = column.__dlpack_device__()
    return int(index) if kind == DLPACK_CUDA else None


def _borrow(field: Field, array: Any) -> GpuArray:
    try:
        return GpuArray(array.__dlpack__(stream=_DEFAULT_STREAM))
    except (BufferError, RuntimeError, TypeError) as error:
        raise field.refuse(f"this {type(array).__name__}", str(error)) from None


def gpu_chunk(field: Field, array: Any, owners: list[object]) -> Chunk:
    lent = _borrow(field, array)
    dtype = f"{lent.kind}{8 * lent.item_bytes}"
    is_rows = len(lent.shape) == 2 and dtype == "uint8"
    is_integers = len(lent.shape) == 1 and lent.kind in ("int", "uint") and field.takes(int)
    is_floats = len(lent.shape) == 1 and dtype in ("float32", "float64") and field.type == "fraction"
    if not (is_rows or is_integers or is_floats):
        raise field.refuse(
            f"a {len(lent.shape)}-dimensional array of {dtype}", "give a uint8 array with a row for each item"
        )
    if is_rows and lent.shape[0] > 0 and lent.shape[1] > 1 and lent.strides[1] != 1:
        raise field.refuse("rows whose bytes lie apart on a GPU", "make the array contiguous first")

    chunk = Chunk(lent.shape[0], Layout.FIXED)
    chunk.data = lent.address
    chunk.width = lent.shape[1] if is_rows else lent.item_bytes
    chunk.stride = lent.strides[0]
    if is_integers:
        chunk.order = Order.SIGNED_LITTLE_ENDIAN if lent.kind == "int" else Order.LITTLE_ENDIAN
    if is_floats:
        chunk.order = Order.FLOATING
    owners += [array, lent, chunk]
    return chunk
