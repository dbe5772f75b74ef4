"""The names of `typing` for type checkers, and cheap stand-ins at run time.

Importing `typing` would take a fifth of the time that this package needs to load.
"""

TYPE_CHECKING = False

if TYPE_CHECKING:
    from typing import IO as IO
    from typing import Any as Any
    from typing import ClassVar as ClassVar
    from typing import Generic as Generic
    from typing import Literal as Literal
    from typing import TypeAlias as TypeAlias
    from typing import TypeVar as TypeVar
    from typing import overload as overload
else:

    class Generic:
        """Takes parameters, and ignores them."""

        __slots__ = ()

        def __class_getitem__(cls, parameters):
            return cls

    Any = object
    IO = ClassVar = Literal = TypeAlias = Generic

    def TypeVar(name, bound=object):
        """Stands for any type."""
        return object

    def overload(function):
        """The definition that comes last replaces it."""
        return function
