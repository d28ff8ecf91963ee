"""Running pgm-lab in this process."""

import sys
from unittest.mock import patch

from pgm_ui import launcher


def pgm_lab(*arguments):
    """A refusal is a SystemExit with its message."""
    with patch.object(sys, "argv", ["pgm-lab", *map(str, arguments)]):
        launcher.main()
