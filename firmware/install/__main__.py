"""python -m firmware.install, which is what install.sh runs."""

import sys

from firmware.install.main import main

sys.exit(main())
