"""A sum's `groups` as a matrix with a column for each feature. The library takes its rows as bytes."""

from typing import Any

from gpucrypt._errors import ArgumentTypeError
from gpucrypt._gpu_arrays import gpu_of
from gpucrypt._values import is_a


def _arrow_rows(groups: Any) -> Any:
    """The column of rows that `groups` is, as Polars or pyarrow has it; else None."""
    if is_a(groups, "polars", "DataFrame") and groups.width == 1:
        groups = groups.to_series()
    elif is_a(groups, "pyarrow", "Table", "RecordBatch") and groups.num_columns == 1:
        groups = groups.column(0)
    elif is_a(getattr(groups, "dtype", None), "pandas", "ArrowDtype"):
        groups = getattr(groups, "array", groups).__arrow_array__()
    if is_a(groups, "polars", "Series") and is_a(groups.dtype, "polars", "Array", "List"):
        return groups
    if is_a(groups, "pyarrow", "Array", "ChunkedArray") and is_a(
        groups.type, "pyarrow", "FixedSizeListType", "ListType", "LargeListType"
    ):
        return groups
    return None


def _from_arrow_rows(column: Any) -> Any:
    """What NumPy can make a matrix of. A missing value leaves it no matrix of integers."""
    if is_a(column, "polars", "Series"):
        is_whole = is_a(column.dtype, "polars", "Array") and column.null_count() == 0
        return column.to_numpy() if is_whole else column.to_list()
    if not is_a(column.type, "pyarrow", "FixedSizeListType") or column.null_count != 0:
        return column.to_pylist()
    if is_a(column, "pyarrow", "ChunkedArray"):
        column = column.combine_chunks()
    return column.flatten().to_numpy(zero_copy_only=False).reshape(len(column), column.type.list_size)


def is_matrix(groups: Any) -> bool:
    if _arrow_rows(groups) is not None:
        return True
    if isinstance(groups, list | tuple):
        first = groups[0] if groups else None
        return isinstance(first, list | tuple) or getattr(first, "ndim", 0) == 1
    if is_a(groups, "polars", "DataFrame") or is_a(groups, "pyarrow", "Table", "RecordBatch"):
        return bool(groups.shape[1] > 1)
    return len(getattr(groups, "shape", ())) == 2


def group_rows(matrix: Any) -> tuple[Any, int]:
    """Returns the rows as uint8, and how many features each has."""
    import numpy

    if (column := _arrow_rows(matrix)) is not None:
        matrix = _from_arrow_rows(column)
    elif gpu_of(matrix) is not None:
        matrix = numpy.from_dlpack(matrix, device="cpu")
    if is_a(matrix, "numpy.ma", "MaskedArray") and matrix.mask.any():
        raise ArgumentTypeError(
            "groups: a matrix may have no missing values; give those a group of their own"
        )
    try:
        numbers = numpy.asarray(matrix)
    except ValueError:
        raise ArgumentTypeError("groups: the rows of a matrix differ in length") from None
    if numbers.ndim != 2 or numbers.dtype.kind not in "iu":
        raise ArgumentTypeError(
            f"groups: a matrix takes rows of integers, none missing, and not {numbers.dtype}"
        )
    # With four bytes or more, a negative number is past the limit.
    width = numbers.itemsize if numbers.dtype.kind == "u" else max(numbers.itemsize, 4)
    rows = numpy.ascontiguousarray(numbers, f"<{numbers.dtype.kind}{width}")
    return rows.view("uint8"), numbers.shape[1]
