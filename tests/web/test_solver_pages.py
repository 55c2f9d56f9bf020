from urllib.parse import quote

import pytest

from make10web import create_app
from tests.helpers import OWN_DATA, rows, soup, words


@pytest.mark.parametrize("row", rows(OWN_DATA / "typed-numbers.tsv"), ids=lambda row: row["typed"])
def test_what_people_type_in_the_box(client, row):
    response = client.get(row["form"] + quote(row["typed"]))
    if row["leads to"] == "error":
        assert response.status_code == 422
        assert soup(response).select_one("#number")["value"] == row["typed"]
        assert words(soup(response).select_one("#number-error")).endswith(".")
    else:
        assert response.location == row["leads to"]


@pytest.mark.parametrize("row", rows(OWN_DATA / "typed-guesses.tsv"), ids=lambda row: row["guess"])
def test_what_people_type_as_an_answer(client, row):
    joiner = "&" if "?" in row["address"] else "?"
    response = client.get(f"{row['address']}{joiner}guess={quote(row['guess'])}")
    assert response.status_code == 200
    assert response.json["correct"] == (row["verdict"] == "correct")
    assert (response.json["reason"] or "correct") == row["verdict"]


@pytest.mark.parametrize(
    ("address", "own"),
    [
        ("/6140", "/solve/6140"),
        ("/6140?target=24", "/solve/6140?target=24"),
        ("/N5807", "/solve/5807"),
        ("/1001T", "/solve/1001"),
        ("/solve/N5807", "/solve/5807"),
        ("/solve?number=6140&target=10&with=join", "/solve/6140"),
        (
            "/solve?number=6140&with=sqrt&with=reorder&without=join",
            "/solve/6140?with=reorder,sqrt&without=join",
        ),
        ("/solve?number=6140&target=0", "/solve/6140?target=0"),
        ("/24/solve/8-3-8-3", "/24/solve/3-3-8-8"),
        ("/24/solve?numbers=8383&without=reorder", "/24/solve/8-3-8-3?without=reorder"),
    ],
)
def test_a_puzzle_has_one_address_of_its_own(client, address, own):
    assert client.get(address).location == own
    assert client.get(own).status_code == 200


def test_solutions_as_data(client):
    data = client.get("/solve/6140.json").json
    assert data["numbers"] == [6, 1, 4, 0]
    assert (data["target"], data["rules"]) == (10, ["join", "power"])
    assert data["solvable"] is data["complete"] is True
    assert data["methods"][0]["expression"] == "6*1+4+0"
    assert data["methods"][0]["steps"] == ["6*1=6", "6+4=10", "10+0=10"]
    assert "6/1+4-0" in data["methods"][0]["variants"]


def test_an_impossible_number_as_data(client):
    data = client.get("/solve/0123.json").json
    assert (data["solvable"], data["methods"]) == (False, [])
    assert [near["value"] for near in data["nearest"]] == [9, 15]
    assert data["rescued_by"] == ["reorder", "factorial"]


@pytest.mark.parametrize(
    ("address", "heading"),
    [
        ("/24/solve/3-3-8-8", "3 3 8 8 makes 24: 8÷(3−8÷3) = 24"),
        ("/solve/1234?without=join,power", "1234 makes 10 without joins or powers: 1+2+3+4 = 10"),
        ("/solve/0123", "0123 is impossible"),
    ],
)
def test_the_verdict_heads_the_page(client, address, heading):
    assert words(soup(client.get(address)).h1) == heading


def test_each_solution_as_displayed_is_accepted_as_a_guess(client):
    rules = {"with": "negate,factorial,sqrt"}
    shown = soup(client.get("/solve/2496", query_string=rules)).select(".ways .sum")
    assert len(shown) > 50
    for solution in shown:
        guess = rules | {"guess": solution.get_text()}
        assert client.get("/check/2496.json", query_string=guess).json["correct"]


def test_a_fractional_exponent_is_marked(client):
    assert "fractional exponent" in words(
        soup(client.get("/solve/2496")).select_one(".ways summary")
    )
    assert "fractional exponent" not in client.get("/solve/6140").text


def test_a_long_list_of_ways_goes_over_several_pages(client):
    address, seen = "/solve/2349?with=reorder,factorial", []
    while address:
        page = soup(client.get(address))
        seen += [words(way) for way in page.select(".ways summary .sum")]
        address = (page.find("a", string="More ways") or {}).get("href")
    methods = client.get("/solve/2349.json?with=reorder,factorial").json["methods"]
    assert len(set(seen)) == len(methods) > 50


def test_an_error_keeps_everything_that_was_typed_as_text(client):
    page = soup(client.get('/solve?number="><b>&target=99999&with=sqrt,cube&without=join'))
    assert page.select_one("#number")["value"] == '"><b>'
    assert page.select_one("#target")["value"] == "99999"
    assert [box["value"] for box in page.select("[checked]")] == ["sqrt", "join"]
    assert len(page.select(".error")) == 3


def test_htmx_gets_the_page_without_its_document(client):
    response = client.get("/solve/6140", headers={"HX-Request": "true"})
    assert "<html" not in response.text
    assert soup(response).title.string.startswith("Can 6140 make 10?")
    assert "HX-Request" in response.vary


@pytest.mark.parametrize(
    "address", ["/solve/61.json", "/solve/6140.json?with=cube", "/check/x.json", "/nowhere.json"]
)
def test_bad_input_to_a_data_address_gets_a_sentence(client, address):
    response = client.get(address)
    assert 400 <= response.status_code < 500
    assert list(response.json) == ["error"]


def test_errors_get_our_own_pages():
    app = create_app()
    app.add_url_rule("/broken", view_func=lambda: 1 / 0)
    client = app.test_client()
    responses = [client.get("/nowhere"), client.delete("/"), client.get("/broken")]
    assert [response.status_code for response in responses] == [404, 405, 500]
    assert all(soup(response).select_one(".logo") for response in responses)
    assert "GET" in responses[1].allow
