"""A function for each command that the library describes. The build writes their stubs."""

from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Any

from gpucrypt._call import Call
from gpucrypt._catalog import COMMANDS, Command
from gpucrypt._docstrings import docstring
from gpucrypt._errors import ArgumentTypeError, pass_on_warnings
from gpucrypt._result import Result


def _function(command: Command) -> Callable[..., Result[Any]]:
    def function(
        *values: object, errors: str = "raise", progress: bool = False, **keywords: object
    ) -> Result[Any]:
        names = command.positionals_beside(keywords)
        named = dict(zip(names, values, strict=False))
        if len(values) > len(names) or named.keys() & keywords:
            raise ArgumentTypeError(
                f"{command.name} takes {' and '.join(names)} once, and all else by keyword"
            )
        try:
            table = Call(command, named | keywords, errors).run(progress)
        finally:
            pass_on_warnings()
        return Result(table, command.results)

    defaults: dict[str, object] = {
        name: ... if command.refuses_none(name) else None for name in command.keywords
    }
    defaults |= {"errors": "raise", "progress": False}
    function.__dict__["__signature__"] = Signature(
        [Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=None) for name in command.positionals]
        + [Parameter(name, Parameter.KEYWORD_ONLY, default=default) for name, default in defaults.items()]
    )
    function.__name__ = function.__qualname__ = command.name
    function.__module__ = "gpucrypt"
    function.__doc__ = docstring(command)
    return function


__all__ = [command.name for command in COMMANDS]
globals().update({command.name: _function(command) for command in COMMANDS})
