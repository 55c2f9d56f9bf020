from urllib.robotparser import RobotFileParser

import pytest

from make10web import create_app
from tests.helpers import soup, words
from tests.store.room import Room


def test_health_says_whether_the_database_is_there(client, tmp_path):
    broken = create_app({"DATABASE_URL": f"sqlite:///{tmp_path}"}).test_client().get("/health")
    assert (client.get("/health").json["database"], broken.json["database"]) == ("ok", "down")
    assert (broken.status_code, "Set-Cookie" in broken.headers) == (200, False)


def test_crawlers_are_kept_out_of_rooms_links_and_endless_spaces(client):
    robots = RobotFileParser()
    robots.parse(client.get("/robots.txt").text.splitlines())
    closed = ["/room/ABC", "/24/room/ABC", "/link/ABC", "/day/2020-01-01", "/worksheet/6140,7544"]
    assert not any(robots.can_fetch("any", path) for path in closed)
    assert all(robots.can_fetch("any", path) for path in ("/", "/solve/6140", "/privacy"))


@pytest.mark.parametrize("bot", ["facebookexternalhit/1.1", "Twitterbot/1.0", "Discordbot/2.0"])
def test_a_chat_app_may_preview_any_link_but_a_secret_one(client, bot):
    robots = RobotFileParser()
    robots.parse(client.get("/robots.txt").text.splitlines())
    sent = ["/challenge/bcd?beat=9", "/day/2026-12-25", "/24/room/ABC", "/solve/6140?target=24"]
    assert all(robots.can_fetch(bot, path) for path in [*sent, "/rush/ABC", "/picture.png?beat=9"])
    assert not any(robots.can_fetch(bot, path) for path in ("/card/ABC", "/24/link/ABC"))


def test_the_privacy_page_names_the_hosts_contact_as_text():
    page = soup(create_app({"CONTACT": "<b>a@example.org"}).test_client().get("/privacy"))
    assert all(text in words(page) for text in ("<b>a@example.org", "400 days", "90 days"))


@pytest.mark.parametrize(
    ("host", "is_sent"), [("localhost:8443", False), ("a.localhost", False), ("example.org", True)]
)
def test_hsts_is_never_sent_for_localhost(client, host, is_sent):
    assert ("Strict-Transport-Security" in client.get(f"https://{host}/").headers) == is_sent


def test_the_logs_hold_no_code_key_name_or_guess_and_an_error_once(clock, caplog, monkeypatch):
    room = Room(create_app({"ACCESS_LOG": "on"}), clock, "Zelda")
    key = room.host.open(f"{room.address}/manage").select_one(".to-copy")["value"]
    for address in (key, "/check/6140.json?guess=Zelda", "/Zelda", "/link/Zelda"):
        room.host.open(address)
    monkeypatch.setattr("make10web.store.rooms.find", lambda *_: 1 / 0)
    room.host.open(room.address)
    assert "GET /room/<room_code>/manage 200" in caplog.text
    assert caplog.text.count("ZeroDivisionError") == 1
    assert not [
        secret for secret in ("Zelda", room.address[-6:], key[-32:]) if secret in caplog.text
    ]


def test_there_is_no_access_log_unless_it_is_turned_on(client, caplog):
    client.get("/")
    assert caplog.text == ""
