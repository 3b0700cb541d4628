"""The `gpucrypt` command: this process becomes the program that the package carries."""

import os
import signal
import sys


def main() -> None:
    # Python ignores these, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(os.path.join(os.path.dirname(__file__), "gpucrypt"), ["gpucrypt", *sys.argv[1:]])


if __name__ == "__main__":
    main()
