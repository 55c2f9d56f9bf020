"""The site's command, with its clock ahead by the seconds in the file that CLOCK_SHIFT names."""

import os
import time
from pathlib import Path

# Outside the guard below, since the server's workers import this file afresh.
_real_time, _shift = time.time, Path(os.environ["CLOCK_SHIFT"])
time.time = lambda: _real_time() + float(_shift.read_bytes())

if __name__ == "__main__":
    from make10web.cli import main

    main()
