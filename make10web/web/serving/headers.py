"""How responses travel: compression, revalidation, security headers and proxies."""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Request, Response, current_app, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from flask_compress import Compress
from werkzeug.middleware.proxy_fix import ProxyFix

_ON_EVERY_RESPONSE = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; worker-src 'self'; form-action 'self'; "
        "base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    # So that a phone can tell the site's own pages and errors from a proxy's or a filter's.
    "Make10-Site": "yes",
}


def init_app(app: Flask) -> None:
    # Some proxies add a value to each header, and some pass on one. So believe the furthest value
    # that a trusted proxy could have written: ProxyFix ignores a header that has too few.
    for hops in range(app.config["TRUSTED_PROXIES"], 0, -1):
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=hops, x_proto=hops, x_host=hops)  # type: ignore[method-assign]
    app.wsgi_app = _with_fixed_headers(app.wsgi_app)  # type: ignore[method-assign,assignment]
    app.session_interface = _SecureOnHttps()
    Compress(app)  # Added first, so that it runs last.
    app.after_request(_finish)


def _with_fixed_headers(app: WSGIApplication) -> WSGIApplication:
    fixed = list(_ON_EVERY_RESPONSE.items())

    def adding(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        return app(environ, lambda status, own, *error: start(status, own + fixed, *error))

    return adding


def on_https() -> bool:
    """A request to the public address came by HTTPS even if no trusted proxy says so."""
    return request.is_secure or current_app.config["PUBLIC_URL"] == f"https://{request.host}"


class _SecureOnHttps(SecureCookieSessionInterface):
    """Plain HTTP must keep working, for a phone on the same Wi-Fi."""

    def get_cookie_secure(self, app: Flask) -> bool:
        return on_https()

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        """Only players from before the database have one."""
        has_one = self.get_cookie_name(app) in request.cookies
        return super().open_session(app, request) if has_one else SecureCookieSession()


def _finish(response: Response) -> Response:
    # A browser would apply this to every other site on localhost too, whatever its port.
    if on_https() and not re.fullmatch(r"(.*\.)?localhost\.?(:[0-9]+)?", request.host.lower()):
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    if response.mimetype == "text/html":  # One address serves a page and the part that htmx swaps.
        response.vary.add("HX-Request")
    if response.status_code == 200 and not (
        (caching := response.cache_control).no_store or caching.max_age
    ):
        caching.no_cache = True
        response.add_etag(weak=True)  # Weak, so that it holds for every compression.
        if request.if_none_match:
            response.make_conditional(request)
    return response
