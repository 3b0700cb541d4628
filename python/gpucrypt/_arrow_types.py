"""A result in the Arrow type that its consumer asks for.

Left to cast for itself, a consumer would read an integer's bytes as digits. Only PyArrow asks for types.
"""

import sys
from typing import TYPE_CHECKING, Any

from gpucrypt._errors import Error

if TYPE_CHECKING:
    from gpucrypt._result import Result


class _Schema:
    def __init__(self, capsule: object) -> None:
        self._capsule = capsule

    def __arrow_c_schema__(self) -> object:
        return self._capsule


def as_requested(result: "Result[Any]", types: dict[str, str], schema: object) -> Any:
    """A PyArrow array, or None if nothing is asked. `types` has those of the result's columns."""
    pyarrow = sys.modules.get("pyarrow")
    if schema is None or pyarrow is None:
        return None
    wanted = pyarrow.field(_Schema(schema)).type
    if len(types) == 1:
        return _converted(pyarrow, result, *next(iter(types.items())), wanted)
    if not pyarrow.types.is_struct(wanted) or sorted(field.name for field in wanted) != sorted(types):
        raise Error(f"the results are a struct of {', '.join(types)}; pick one with column()")
    arrays = [_converted(pyarrow, result.column(f.name), f.name, types[f.name], f.type) for f in wanted]
    return pyarrow.StructArray.from_arrays(arrays, fields=list(wanted), mask=arrays[0].is_null())


def _converted(pyarrow: Any, column: "Result[Any]", name: str, kind: str, wanted: Any) -> Any:
    is_number = pyarrow.types.is_integer(wanted) or pyarrow.types.is_decimal(wanted)
    is_text = wanted in (pyarrow.string(), pyarrow.large_string(), pyarrow.string_view())
    is_bytes = pyarrow.types.is_fixed_size_binary(wanted) and not is_number
    is_bytes |= wanted in (pyarrow.binary(), pyarrow.large_binary(), pyarrow.binary_view())
    is_bytes &= not (kind == "integer" and column._has_negatives())
    may_cast = {
        "integer": is_bytes,
        "sign": False,
        "real": pyarrow.types.is_floating(wanted),
        "boolean": wanted == pyarrow.bool_(),
    }
    try:
        if is_number and kind in ("integer", "sign"):
            return pyarrow.array(list(column), wanted)
        if may_cast.get(kind, is_bytes or is_text):
            return pyarrow.array(column).cast(wanted)
        fault = f"its values, of the type {kind}, cannot be {wanted}"
    except (pyarrow.ArrowException, OverflowError):  # PyArrow's message may quote a value.
        fault = f"a value does not fit {wanted}"
    raise Error(f"{name}: {fault}")
