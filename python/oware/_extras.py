"""Optional libraries."""

from collections.abc import Iterator
from contextlib import contextmanager

from oware.errors import MissingExtraError


@contextmanager
def needs(extra: str) -> Iterator[None]:
    """Turn a failed import into a message that names the extra to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"oware.{extra} needs {error.name}, which is not installed: "
            f'install oware with its extra, as in pip install "./python[{extra}]"',
            name=error.name,
        ) from error
