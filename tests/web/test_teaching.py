"""What the server says to teach: slips of notation, the answer's working, and the line."""

from urllib.parse import quote

import pytest

from tests.helpers import soup, words


@pytest.mark.parametrize(
    ("address", "guess", "mistake"),
    [
        ("3936.json?", "3+9/3+6", "left-to-right"),
        ("3936.json?", "3 + 9 ÷ 3 + 6 = 10", "left-to-right"),
        ("1132.json?", "(1+1)+3*2", "left-to-right"),
        ("2325.json?target=69&", "2^3^2+5", "left-to-right"),
        ("2611.json?target=5&without=negatives&", "2*6-1*1", None),
        ("1326.json?target=8&without=fractions&", "1+3/2+6", "left-to-right"),
        ("3936.json?", "3+(9/3)+6", None),
        ("3936.json?", "3+9+3+6", None),
        ("3936.json?", "(3+9)/3+6", None),
        ("3936.json?", "9+3/3+6", None),
        ("3936.json?", "3+", None),
    ],
)
def test_a_guess_that_works_only_from_left_to_right_is_named(client, address, guess, mistake):
    reply = client.get(f"/check/{address}guess={quote(guess)}").json
    assert (reply["mistake"], "needs brackets" in reply["message"]) == (mistake, bool(mistake))


def test_with_no_script_give_up_shows_the_working_the_trick_and_its_station(player):
    player.open("/play/3802")
    page = player.send(action="give-up")
    assert [words(li) for li in page.select(".steps li")] == [
        "3−8 = −5",
        "0−2 = −2",
        "−5×(−2) = 10",
    ]
    assert "The trick is Below zero: negative numbers." in words(page)
    assert page.find("a", string="Learn “Below zero”")["href"] == "/learn/negative"
    assert "besides=3802" in page.find("a", string="Try one like it")["href"]


@pytest.mark.parametrize(
    ("prefix", "rows"),
    [("", ["0 10 10", "2 8 12 5 20", "6 4 16 60"]), ("/24", ["3 21 27 8 72", "13 11 37 312"])],
)
def test_the_second_station_has_what_the_rest_must_make(client, prefix, rows):
    second = soup(client.get(f"{prefix}/learn")).select(".line a")[1]["href"]
    table = [
        row.get_text(" ", strip=True) for row in soup(client.get(second)).select(".goals tbody tr")
    ]
    assert set(rows) <= set(table)


@pytest.mark.parametrize("address", ["/learn", "/learn/zero", "/worksheet"])
def test_a_trick_stands_beside_a_teachers_words(client, address):
    assert "Wipe-out: multiplying by zero" in words(soup(client.get(address)))
