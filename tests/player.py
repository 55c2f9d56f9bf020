from tests.helpers import OWN_DATA, soup

SCRIPT = {"HX-Request": "true"}
DATA = {"Accept": "application/json"}


class Player:
    """Fills in forms as a browser without script would."""

    def __init__(self, client):
        self.client = client

    def open(self, address):
        return self._show(self.client.get(address, follow_redirects=True))

    def form(self):
        """The address and hidden fields of the page's first form that posts."""
        form = self.page.select_one("form[method=post]")
        return form["action"], {box["name"]: box["value"] for box in form.select("[type=hidden]")}

    def send(self, **fields):
        address, hidden = self.form()
        return self._show(self.client.post(address, data=hidden | fields, follow_redirects=True))

    def answer(self):
        form = self.page.select_one(".round")
        root, query = "/24" * ("-" in form["data-puzzle"]), form["action"].partition("?")[2]
        data = self.client.get(f"{root}/solve/{form['data-puzzle']}.json?{query}").json
        return data["methods"][0]["expression"]

    def win(self, address):
        self.open(address)
        return self.send(guess=self.answer())

    def progress(self):
        return self.client.get("/progress.json").json

    def do(self, action):
        self.open("/progress")
        return self.send(action=action)

    def link_address(self):
        self.open("/link")
        return self.send().select_one(".to-copy")["value"]

    def link_to(self, other, **fields):
        self.open(other.link_address())
        return self.send(**fields)

    def card(self):
        """Its code. One is made if need be."""
        if not self.open("/card").select(".plate"):
            self.send(action="make")
        return self.page.select_one(".plate").text.replace("-", "")

    def type_code(self, typed):
        self.open("/link")
        return self.send(code=typed)

    def use_card(self, code):
        self.type_code(code)
        return self.send()

    def take_format_1(self):
        """It is signed with the key `sample`."""
        self.client.set_cookie("make10", (OWN_DATA / "progress-1.txt").read_text().strip())
        return self

    def _show(self, response):
        self.response, self.page = response, soup(response)
        return self.page
