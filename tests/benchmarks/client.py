"""A small HTTP client for the load benchmarks. It talks to loopback only."""

import asyncio
import gzip
import re
import statistics
import time
from contextlib import asynccontextmanager
from urllib.parse import urlencode


class Connection:
    """One keep-alive connection, with its cookie. It logs each response's status and seconds."""

    def __init__(self, streams, log):
        (self._reader, self._writer), self._log, self._cookie = streams, log, ""

    async def send(self, address, form=None):
        body = urlencode(form or {})
        lines = [f"{'POST' if form else 'GET'} {address} HTTP/1.1", "Host: localhost"]
        lines += ["Accept-Encoding: gzip", f"Cookie: {self._cookie}"]
        if form:
            lines += ["HX-Request: true", "Content-Type: application/x-www-form-urlencoded"]
            lines += [f"Content-Length: {len(body)}"]
        start = time.perf_counter()
        self._writer.write("\r\n".join([*lines, "", body]).encode())
        head = (await self._reader.readuntil(b"\r\n\r\n")).decode()
        content = await self._reader.readexactly(int(re.search(r"Content-Length: (\d+)", head)[1]))
        self._log.append((int(head.split()[1]), time.perf_counter() - start))
        if cookie := re.search("Set-Cookie: ([^;]+)", head):
            self._cookie = cookie[1]
        return (gzip.decompress(content) if "Content-Encoding" in head else content).decode()


@asynccontextmanager
async def connect(server, log):
    streams = await asyncio.open_connection("127.0.0.1", int(server.address.rpartition(":")[2]))
    yield Connection(streams, log)
    streams[1].close()


async def repeat(server, visit, connections, seconds):
    """Each connection repeats `visit` without pause until the time is up. Gives the log."""
    log, end = [], time.perf_counter() + seconds

    async def keep_visiting():
        async with connect(server, log) as connection:
            while time.perf_counter() < end:
                await visit(connection)

    await asyncio.gather(*(keep_visiting() for _ in range(connections)))
    return log


def milliseconds(log, percentile):
    return round(1000 * statistics.quantiles([took for _, took in log], n=100)[percentile - 1])
