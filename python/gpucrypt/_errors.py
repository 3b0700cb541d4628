"""What a call raises, and its warnings."""

import warnings

from gpucrypt import _native


class Error(Exception):
    """A call has failed: an argument or a key is unfit, or a device is."""

    __module__ = "gpucrypt"


class ArgumentTypeError(Error, TypeError):
    """An argument is missing or unknown, or it or a value in it has the wrong type."""

    __module__ = "gpucrypt"


class ItemError(Error, ValueError):
    """The item at `index` has failed. `code` says how, as in the command's output: "bad_length"."""

    __module__ = "gpucrypt"

    def __init__(self, message: str, index: int, code: str) -> None:
        super().__init__(message, index, code)
        self.message = message
        self.index = index
        self.code = code

    def __str__(self) -> str:
        return f"item {self.index}: {self.code}: {self.message}"


def pass_on_warnings() -> None:
    """Issue the library's warnings, from the line that called our caller."""
    while (text := _native.next_warning()) is not None:
        warnings.warn(text, stacklevel=3)
