import gzip
import re
from io import BytesIO

import pytest
from flask import request
from PIL import Image

from make10web import create_app
from make10web.user_input import BadSetting
from make10web.web.drawing.qr_codes import qr_code
from make10web.web.pages.offline import kept_addresses
from tests.helpers import ROOT, names, soup

GZIP = {"Accept-Encoding": "gzip"}
LEVEL = "start=0&goal=-13&moves=4&buttons=add3,sub7,neg"
FIRST_VISITS = [
    "/",
    "/play/6140",
    "/solve/6140",
    "/solve/2349?with=reorder,negate,factorial,sqrt",
    f"/calculator/solve?{LEVEL}",
    f"/calculator/play?{LEVEL}",
]
FORWARDED = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "forwarded.example"}


def files_of(page):
    return {tag.get("src") or tag["href"] for tag in page.select("head link, script")}


def share_link(response):
    return soup(response).select_one(".share input")["value"]


def preview(response):
    return {tag["property"]: tag["content"] for tag in soup(response).select("meta[property]")}


def first_visit_bytes(client, address):
    files = files_of(soup(client.get(address)))
    responses = [client.get(each, headers=GZIP) for each in [address, *files]]
    assert {response.status_code for response in responses} == {200}
    assert gzip.decompress(responses[0].data).startswith(b"<!DOCTYPE html>")
    return sum(len(response.data) for response in responses)


@pytest.mark.parametrize("address", FIRST_VISITS)
def test_a_first_visit_is_at_most_40_kb_or_50_for_a_round(client, address):
    assert first_visit_bytes(client, address) <= (50_000 if address.startswith("/play") else 40_000)


def test_no_script_nests_a_template_literal_whose_spaces_the_minifier_would_take():
    scripts = [path for path in (ROOT / "static").rglob("*.js") if path.parent.name != "vendor"]
    assert len(scripts) > 20
    assert [
        path.name for path in scripts if re.search(r"\$\{[^}]*`", path.read_text("utf-8"))
    ] == []


def kept_bytes(client):
    addresses = [*kept_addresses(), "/service-worker.js"]
    return sum(len(client.get(address, headers=GZIP).data) for address in addresses)


def test_all_that_is_kept_for_a_tunnel_is_at_most_150_kb_and_nobody_s_own(app, player):
    assert kept_bytes(player.client) <= 150_000
    player.win("/play/1234")
    for address in kept_addresses():
        assert player.client.get(address).data == app.test_client().get(address).data


@pytest.mark.parametrize(
    ("address", "selector"),
    [
        ("/", ".home a[href^='/play']"),
        ("/numbers", ".chips a"),
        ("/qr", ".logo"),
        ("/more", ".tabs a"),
    ],
)
def test_a_target_and_rules_are_carried_along(client, address, selector):
    link = soup(client.get(f"{address}?target=7&with=sqrt")).select_one(selector)
    assert link["href"].endswith("target=7&with=sqrt")


def test_static_files_are_kept_for_good_only_at_their_own_version(client):
    for address in files_of(soup(client.get("/"))):
        assert client.get(address).cache_control.immutable
        assert client.get(re.sub("/v[0-9a-f]+/", "/v0123456789/", address)).cache_control.no_cache


@pytest.mark.parametrize(
    "address", ["/", "/solve/6140", "/24/solve/3-3-8-8.json", f"/calculator/solve?{LEVEL}"]
)
def test_solver_pages_revalidate_and_no_shared_cache_keeps_an_id(client, address):
    first = client.get(address, headers=GZIP)
    assert first.cache_control.no_cache
    assert bool(first.cache_control.private) == ("Set-Cookie" in first.headers)
    again = client.get(address, headers=GZIP | {"If-None-Match": first.headers["ETag"]})
    assert (again.status_code, again.data) == (304, b"")
    assert "Set-Cookie" not in again.headers


def test_one_players_pages_are_never_served_to_another(app, player):
    player.win("/play/1234")
    assert player.open("/numbers/12").select("a.solved")
    assert not soup(app.test_client().get("/numbers/12")).select("a.solved")
    assert "Set-Cookie" in app.test_client().get("/play/1234").headers


@pytest.mark.parametrize("address", ["/", "/nowhere", "/solve/6140.json"])
def test_every_response_has_the_security_headers(client, address):
    response = client.get(address)
    assert response.content_security_policy.script_src == "'self'"
    assert response.headers["X-Content-Type-Options"] == "nosniff"


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_the_cookie_is_secure_just_on_https(client, scheme):
    cookie = client.get(f"{scheme}://localhost/play/6140").headers["Set-Cookie"].split("; ")
    assert {"HttpOnly", "SameSite=Lax"} <= set(cookie)
    assert ("Secure" in cookie) == (scheme == "https")


def test_a_huge_request_is_refused(client):
    response = client.post("/play/6140", data={"guess": "1" * 100_000})
    assert (response.status_code, soup(response).h1.string) == (413, "Too much luggage")


@pytest.mark.parametrize(
    ("settings", "origin"),
    [
        ({}, "http://localhost"),
        ({"TRUSTED_PROXIES": "1"}, "https://forwarded.example"),
        ({"PUBLIC_URL": "https://public.example/"}, "https://public.example"),
    ],
)
def test_settings_decide_the_address_in_links(settings, origin):
    response = create_app(settings).test_client().get("/solve/6140", headers=FORWARDED)
    assert share_link(response) == f"{origin}/solve/6140"
    assert preview(response)["og:image"] == f"{origin}/picture/6140.png"


@pytest.mark.parametrize(
    ("proto", "chain"),
    [
        ("https", "203.0.113.9"),
        ("https", "1.1.1.1, 203.0.113.9, 192.0.2.1"),
        ("https, http", "203.0.113.9, 192.0.2.1"),
    ],
)
def test_two_proxies_are_believed_whether_they_pass_a_value_on_or_add_one(proto, chain):
    app = create_app({"TRUSTED_PROXIES": 2})
    app.add_url_rule("/who", view_func=lambda: f"{request.scheme} {request.remote_addr}")
    headers = {"X-Forwarded-Proto": proto, "X-Forwarded-For": chain}
    assert app.test_client().get("/who", headers=headers).text == "https 203.0.113.9"


def test_a_qr_code_holds_the_public_address():
    client = create_app({"PUBLIC_URL": "https://public.example"}).test_client()
    code = client.get(soup(client.get("/solve/6140")).select_one(".qr")["src"])
    assert code.data == qr_code("https://public.example/solve/6140")


@pytest.mark.parametrize(
    "settings",
    [{"PUBLIC_URL": "example.org"}, {"TRUSTED_PROXIES": "yes"}, {"DATABASE_URL": "mysql://x"}],
)
def test_a_bad_setting_is_named(settings):
    with pytest.raises(BadSetting, match=f"MAKE10_{next(iter(settings))}"):
        create_app(settings)


@pytest.mark.parametrize(
    "address",
    ["/", "/solve/6140", "/play/6140", "/24/play/3-3-8-8?target=-5", f"/calculator/solve?{LEVEL}"],
)
def test_a_link_unfurls_with_a_picture_and_no_solution(client, address):
    tags = preview(client.get(address))
    assert not re.search("[+×÷]", tags["og:title"] + tags["og:description"])
    picture = Image.open(BytesIO(client.get(tags["og:image"]).data))
    assert picture.size == (int(tags["og:image:width"]), int(tags["og:image:height"]))


def test_a_challenge_unfurls_with_its_time_instead_of_its_number(client):
    tags = preview(client.get("/play/6140?beat=42.5"))
    assert tags["og:title"] == "Can you beat 42.5 s?"
    assert not names(tags, "6140")
    assert client.get(tags["og:image"]).data != client.get("/picture.png").data


@pytest.mark.parametrize("to", ["https://other.example", "//other.example", "@x", "/" + "x" * 2000])
def test_a_qr_code_is_only_for_a_page_of_this_site(client, to):
    assert client.get("/qr.svg", query_string={"to": to}).status_code == 422


@pytest.mark.parametrize("decoration", ["/", ".", "/.", ").", "?fbclid=Ab_1", ".?utm_source=chat"])
@pytest.mark.parametrize(
    "address",
    [
        "/24",
        "/instructions",
        "/solve/6140",
        "/solve/6140?target=24&with=sqrt",
        "/play/6140?beat=42.5",
        "/daily/2026-03-01",
        "/worksheet/6140,7544/answers",
        f"/calculator/solve?{LEVEL}",
    ],
)
def test_a_decorated_link_opens_its_page(client, address, decoration):
    response = client.get(address + decoration)
    assert response.status_code == 200
    assert soup(response).title == soup(client.get(address)).title


def test_the_end_of_a_guess_is_not_a_decoration(client):
    assert client.get("/check/4003.json?with=factorial&guess=4%2B0%2B0%2B3!").json["correct"]


def test_the_end_of_what_was_typed_is_not_a_decoration(client):
    assert client.get("/calculator/solve.json?start=1&goal=-3&moves=1&buttons=x(-3)").json["steps"]
    typed = client.get("/solve?number=6140&target=4!", headers={"HX-Request": "true"})
    assert soup(typed).select_one("#target[aria-invalid]")["value"] == "4!"


@pytest.mark.parametrize("query", ["number=6140/", "number=6140.", "number=6140&target=10?x=y"])
def test_a_decorated_link_to_the_form_opens_too(client, query):
    assert client.get(f"/solve?{query}").location == "/solve/6140"
