"""Where the repository is, and the real photographs that live outside it."""

import os
from pathlib import Path

ROOT = Path(__file__).parents[1]
PHOTOS = Path(os.environ.get("LIARS_TABLE_SHARED", ROOT.parent / "shared")) / "photos"
# Other indices, low views, and pictures with no pieces. No net has learnt from any of them.
MORE_PHOTOS = PHOTOS.with_name("more-photos")
