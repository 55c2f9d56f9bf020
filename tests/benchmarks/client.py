"""A small HTTP client for the load benchmarks. It talks to loopback only."""

import asyncio
import gzip
import json
import re
import statistics
import time
from contextlib import asynccontextmanager
from urllib.parse import urlencode


class Connection:
    """One keep-alive connection, with its cookies. It logs each response's status and seconds."""

    def __init__(self, streams, log, has_batches=True):
        self._has_batches = has_batches
        (self._reader, self._writer), self._log, self._cookies = streams, log, {}

    async def send(self, address, form=None, script=False, data=False):
        if self._reader.at_eof():  # It was closed as idle, so open another, as a browser does.
            peer = self._writer.get_extra_info("peername")
            self._writer.close()
            self._reader, self._writer = await asyncio.open_connection(*peer)
        is_json = isinstance(form, list)
        body = json.dumps(form) if is_json else urlencode(form or {})
        lines = [f"{'POST' if form else 'GET'} {address} HTTP/1.1", "Host: localhost"]
        lines += ["Accept-Encoding: gzip", f"Cookie: {'; '.join(self._cookies.values())}"]
        if script:
            lines += ["HX-Request: true"]
        if data:
            lines += ["Accept: application/json"]
        if form:
            lines += [f"Content-Type: application/{'json' if is_json else 'x-www-form-urlencoded'}"]
            lines += [f"Content-Length: {len(body)}"]
        start = time.perf_counter()
        self._writer.write("\r\n".join([*lines, "", body]).encode())
        first, *fields = (await self._reader.readuntil(b"\r\n\r\n")).decode().split("\r\n")
        self.status, self.headers = int(first.split()[1]), {}
        for name, _, value in (field.partition(": ") for field in fields):
            self.headers[name.lower()] = value
            if name.lower() == "set-cookie":
                self._cookies[value.partition("=")[0]] = value.partition(";")[0]
        content = await self._reader.readexactly(int(self.headers.get("content-length", 0)))
        while "transfer-encoding" in self.headers:
            size = int(await self._reader.readline(), 16)
            content += (await self._reader.readexactly(size + 2))[:-2]
            if not size:
                break
        self._log.append((self.status, time.perf_counter() - start))
        is_packed = "content-encoding" in self.headers
        return (gzip.decompress(content) if is_packed else content).decode()

    async def move(self, address, fields):
        """As its own release's script sends it. Gives the reply, and whether it is saved."""
        if not self._has_batches:
            reply = json.loads(await self.send(address, fields, data=True))
            return reply, self.headers["make10-saved"] == "yes"
        (word,) = json.loads(await self.send("/moves", [[address, urlencode(fields)]], data=True))
        return word["reply"], word["saved"] == "yes"

    def note(self, trouble):
        self._log.append((trouble, 0))

    def close(self):
        self._writer.close()

    async def open(self, address):
        """Follow redirects, and come back when told to, as a browser does."""
        for _ in range(50):
            page = await self.send(address)
            if "refresh" in self.headers:
                seconds, _, onward = self.headers["refresh"].partition("; url=")
                await asyncio.sleep(int(seconds))
                address = onward or address
            elif "location" in self.headers:
                address = self.headers["location"]
            else:
                return page
        raise AssertionError(f"{address} never opened")


def hidden_fields(page):
    return dict(re.findall(r'name="(\w+)" type="hidden" value="([^"]*)"', page))


@asynccontextmanager
async def connect(server, log):
    streams = await asyncio.open_connection("127.0.0.1", int(server.address.rpartition(":")[2]))
    yield (connection := Connection(streams, log, getattr(server, "has_batches", True)))
    connection.close()


async def repeat(server, visit, connections, seconds):
    """Each connection makes one `visit`, and repeats it until the time is up. Gives the log."""
    log, end = [], time.perf_counter() + seconds

    async def keep_visiting():
        async with connect(server, log) as connection:
            await visit(connection)
            while time.perf_counter() < end:
                await visit(connection)

    await asyncio.gather(*(keep_visiting() for _ in range(connections)))
    return log


def milliseconds(log, percentile):
    return round(1000 * statistics.quantiles([took for _, took in log], n=100)[percentile - 1])
