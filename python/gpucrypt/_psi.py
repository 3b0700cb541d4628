"""Private set intersection, whose three steps are those of a party."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Literal, NoReturn, TypeVar

from gpucrypt import _native
from gpucrypt._catalog import Field
from gpucrypt._columns import chunks_of, is_column
from gpucrypt._errors import ArgumentTypeError, Error, pass_on_warnings
from gpucrypt._gpu_arrays import gpu_of
from gpucrypt._result import Result
from gpucrypt._values import as_bytes, as_integer, c_string, is_null
from gpucrypt._watching import watch

T = TypeVar("T")


class _Identifier(Field):
    @property
    def wanted(self) -> str:
        return "str, bytes or int, of one kind in a column"


_TEXTS = _Identifier("column", "message", main=True, needed=True)
_INTEGERS = _Identifier("column", "integer", main=True, needed=True)


def _refuse_mixture(column: Any) -> None:
    """Names the first item that is not of the kind of those before it."""
    if not isinstance(column, Sequence) and str(getattr(column, "dtype", "")).lower() != "object":
        return
    kinds = set()
    for index, item in enumerate(column):
        if is_null(item):
            continue
        is_text = isinstance(item, str) or as_bytes(item) is not None
        kinds.add(is_text)
        if len(kinds) > 1:
            raise _TEXTS.refuse(f"{type(item).__name__} (item {index})") from None
        if not is_text and as_integer(item) is None:
            return


def _chunks(column: Any, owners: list[object]) -> list[_native.Chunk]:
    if not is_column(column):
        raise ArgumentTypeError(f"column: takes a list, an array or a series, not {type(column).__name__}")
    if gpu_of(column) is not None:
        raise Error("column: identifiers are normalized on the host; copy the array there")
    with suppress(ArgumentTypeError):
        return chunks_of(_TEXTS, column, owners)
    try:
        chunks = chunks_of(_INTEGERS, column, owners)
    except ArgumentTypeError:
        _refuse_mixture(column)
        raise
    # Among integers, bytes would be read as one.
    if any(isinstance(chunk, _native.Slices) for chunk in chunks) and any(map(as_bytes, column)):
        _refuse_mixture(column)
    return chunks


def _file(keyword: str, value: Any) -> memoryview:
    try:
        return memoryview(value).cast("B")
    except TypeError:
        raise ArgumentTypeError(f"{keyword}: takes a file's bytes, not {type(value).__name__}") from None


class PsiParty:
    """One side of a set intersection, from `psi_offer`. Its secret is wiped when the last reference goes.

    Offers and answers are read-only memoryviews with the bytes of the command's files.
    """

    __module__ = "gpucrypt"

    def __init__(self, native: _native.Psi, owners: list[object]) -> None:
        self._native = native
        self._offer = self._step(native.offer, owners)

    def _step(self, run: Callable[[], T], borrowed: object = None) -> T:
        return watch(run, self._native.cancel, borrowed)

    @property
    def offer(self) -> memoryview:
        """What to send first. It has each identifier once, blinded, in random order."""
        return self._offer[:]

    def answer(self, their_offer: bytes | bytearray | memoryview) -> memoryview:
        """What to send next. It lets the other party find the shared identifiers.

        A party answers one offer, as often as it is asked, and refuses any other.
        """
        offer = _file("their_offer", their_offer)
        answer = self._step(lambda: self._native.answer(offer))
        pass_on_warnings()
        return answer

    def match(self, their_answer: bytes | bytearray | memoryview) -> Result[bool]:
        """For each item of the column, whether both parties have it. Call `answer` first."""
        answer = _file("their_answer", their_answer)
        return Result(self._step(lambda: self._native.match(answer)), {"shared": "boolean"})

    def __reduce__(self) -> NoReturn:
        raise ArgumentTypeError("a party cannot be pickled; the command `gpucrypt psi` keeps one in a folder")


def psi_offer(
    column: object,
    *,
    normalize: Literal["text", "none"] = "text",
    device: str = "auto",
    threads: int | None = None,
) -> PsiParty:
    """Start a private set intersection: two parties find the identifiers that they share, and show no others.

    An identifier is text, bytes, or an integer, which stands for its digits. A null or empty one matches
    nothing. `normalize="text"` trims white space, folds case and composes accents; both parties must agree.

    >>> shop = gpucrypt.psi_offer(["ann@example.com", "bo@example.com", None])
    >>> news = gpucrypt.psi_offer([" BO@example.com", "cy@example.com"])
    >>> from_shop, from_news = shop.answer(news.offer), news.answer(shop.offer)
    >>> list(shop.match(from_news)), list(news.match(from_shop))
    ([False, True, False], [True, False])
    """
    count = 0 if threads is None else as_integer(threads)
    if count is None or (threads is not None and not 0 < count < 2**31):
        raise Error("threads: is a positive integer")
    owners: list[object] = []
    chunks = _chunks(column, owners)
    party = PsiParty(
        _native.Psi(chunks, c_string("normalize", normalize), c_string("device", device), count), owners
    )
    pass_on_warnings()
    return party
