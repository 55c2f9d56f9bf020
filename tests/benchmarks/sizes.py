"""Bytes on the wire, with gzip: `uv run python -m tests.benchmarks.sizes`."""

from tempfile import TemporaryDirectory

from make10web import create_app
from tests.web.test_serving import FIRST_VISITS, first_visit_bytes, kept_bytes

if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        app = create_app({"DATA_DIR": folder})
        for address in FIRST_VISITS:
            print(f"First visit to {address}: {first_visit_bytes(app.test_client(), address):,}")
        print(f"All that is kept for offline use: {kept_bytes(app.test_client()):,}")
