"""Batch public-key cryptography on the GPU, for columns of NumPy, pandas, Polars, DuckDB or Arrow.

Each batch command of the `gpucrypt` program is a function here. Without a GPU it runs on all CPU cores.

>>> key = gpucrypt.load_key("p256.pem")
>>> signatures = gpucrypt.sign(["one", "two"], key=key)
>>> list(gpucrypt.verify(["one", "three"], signature=signatures, key=key))
[True, False]
"""

from typing import TYPE_CHECKING

from gpucrypt import _native
from gpucrypt._commands import *  # noqa: F403
from gpucrypt._errors import ArgumentTypeError as ArgumentTypeError
from gpucrypt._errors import Error as Error
from gpucrypt._errors import ItemError as ItemError
from gpucrypt._keys import Key as Key
from gpucrypt._keys import load_key as load_key
from gpucrypt._psi import PsiParty as PsiParty
from gpucrypt._psi import psi_offer as psi_offer
from gpucrypt._result import Result as Result

__version__: str = _native.version()


def release() -> None:
    """Free the GPU buffers, the tables and the memory of freed results that calls keep."""
    _native.release()


if not TYPE_CHECKING:
    __all__ = [name for name in dir() if name[0] != "_" and name != "TYPE_CHECKING"]
