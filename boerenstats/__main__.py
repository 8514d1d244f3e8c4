"""`python -m boerenstats` is the `boerenstats` command."""

import sys

from boerenstats.cli import main

if __name__ == "__main__":
    sys.exit(main())
