"""`python -m oware.ray`: `oware train`, with self-play on Ray."""

import argparse
import signal
import sys

from oware._extras import needs
from oware.errors import LearnerError, OwareError


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m oware.ray",
        usage="%(prog)s [--address ADDRESS] [--binary PATH] [options of `oware train`]",
        description="Train a network on this machine, with its games played on Ray.",
        epilog="Every other option goes to `oware train`, whose --help lists them.",
        allow_abbrev=False,
    )
    parser.add_argument("--address", help="join this cluster [default: start a local Ray]")
    parser.add_argument(
        "--binary", metavar="PATH", help="the oware program [default: this package's]"
    )
    options, arguments = parser.parse_known_args()
    signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(number))
    try:
        with needs("ray"):
            from oware.ray._learner import drive
        drive(arguments, options.address, options.binary)
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except SystemExit:
        # Ray has a handler of its own for SIGTERM, which also raises this.
        return 128 + signal.SIGTERM
    except LearnerError as error:
        if error.status > 0:  # It has said why.
            return error.status
        print(f"error: {error}", file=sys.stderr)
        return 128 - error.status
    except OwareError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
