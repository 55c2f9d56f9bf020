import re

import pytest

from tests.helpers import soup, words


@pytest.mark.parametrize(
    ("address", "heading", "cells", "impossible"),
    [
        ("/numbers", "7,372 of 10,000 numbers make 10", 10_000, 2628),
        ("/24/numbers", "1,362 of 1,820 hands make 24", 1820, 458),
    ],
)
def test_the_map_draws_every_number_once(client, address, heading, cells, impossible):
    page = soup(client.get(address))

    def drawn(selector):
        return sum(
            int(n) for path in page.select(selector) for n in re.findall(r"h(\d+)", path["d"])
        )

    assert words(page.h1) == heading
    assert (drawn(".map path"), drawn(".map .impossible")) == (cells, impossible)


def test_a_hundred_opens_as_a_grid_of_links(client):
    links = soup(client.get("/numbers/01")).select(".grid a")
    assert [link["href"] for link in links] == [f"/play/01{n:02}" for n in range(100)]
    assert links[23]["aria-label"] == "0123, impossible"
    assert client.get("/numbers/100").status_code == 404


def test_the_hands_with_one_way_are_listed(client):
    assert soup(client.get("/24/numbers/one-way")).select_one("a[href='/24/play/3-3-8-8']")


def test_the_tally_downloads(client):
    response = client.get("/numbers.csv")
    assert response.mimetype == "text/csv"
    assert "\n0123,0,0,,\n" in response.text
    assert client.get("/numbers.csv?target=24").status_code == 422
