"""The `oware` command."""

import signal
import sys

from oware import _native
from oware._extras import check_trainer
from oware.errors import MissingExtraError


def main() -> int:
    try:
        check_trainer()
    except MissingExtraError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    # Python's handler would only note Ctrl-C, and wait for the command to return.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["oware", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
