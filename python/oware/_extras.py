"""Optional libraries."""

from collections.abc import Iterator
from contextlib import contextmanager

from oware import _native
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


def check_trainer() -> None:
    """Refuse to go on in a build that has neither the trainer nor the command."""
    if not _native.HAS_TRAINER:
        raise MissingExtraError(
            "this oware was built without the trainer and the command: install it again without "
            "--no-default-features, as in pip install --force-reinstall --no-cache-dir ./python"
        )
