"""Bytes on the wire, with gzip: `uv run python -m tests.benchmarks.sizes`."""

from make10web import create_app
from tests.web.test_progress import largest_cookie
from tests.web.test_serving import FIRST_VISITS, GZIP, first_visit_bytes

if __name__ == "__main__":
    app = create_app({"SECRET_KEY": "benchmark"})
    for address in FIRST_VISITS:
        print(f"First visit to {address}: {first_visit_bytes(app.test_client(), address):,}")
    for address in ("/offline.json", "/24/offline.json", "/numbers"):
        print(f"{address} alone: {len(app.test_client().get(address, headers=GZIP).data):,}")
    for share in (0.5, 0.7, 1):
        print(f"Set-Cookie with {share:.0%} of both games solved: {largest_cookie(app, share):,}")
