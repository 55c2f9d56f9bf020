import csv

from tests.helpers import soup, words
from tests.player import Player

RIGHT = {"6140": "6*1+4+0", "1234": "1+2+3+4"}


class Room:
    def __init__(self, app, clock, *names, **fields):
        self.app, self.clock, self.host = app, clock, Player(app.test_client())
        self.host.open("/room")
        self.host.send(name="Host", **fields)
        self.address = self.host.response.request.path
        self.members = list(map(self.join, names))

    def join(self, name, **fields):
        player = Player(self.app.test_client())
        player.open(self.address)
        player.send(name=name, **fields)
        return player

    def post(self, player, ending="", **fields):
        token = player.client.get("/token?new").json["token"]
        return player.client.post(self.address + ending, data={"csrf_token": token} | fields)

    def start(self, **fields):
        self.post(self.host, action="start", **(fields or {"number": "6140, 1234"}))
        self.clock.advance(4)

    def solve(self, player, seconds=1):
        number = player.open(f"{self.address}/play").select_one(".round")["data-puzzle"]
        self.clock.advance(seconds)
        return player.send(guess=RIGHT[number])

    def data(self, player=None):
        return (player or self.host).client.get(f"{self.address}.json").json

    def table(self, player=None):
        return [(p["name"], p["solved"], p["seconds"]) for p in self.data(player)["players"]]

    def ask(self, action, **names):
        """Make a change as the host, as far as its question. Names stand for their members."""
        options = self.host.open(f"{self.address}/manage").select("option")
        ids = {words(option): option["value"] for option in options}
        fields = {field: ids.get(name, name) for field, name in names.items()}
        response = self.post(self.host, "/manage", action=action, **fields)
        return words(self.host.open(response.location) if response.location else soup(response))

    def manage(self, action, **names):
        said = self.ask(action, **names)
        return words(self.host.send(action=action)) if "Yes, " in said else said

    def host_link(self):
        return self.host.open(f"{self.address}/manage").select_one(".to-copy")["value"]

    def add_host(self, player=None, **fields):
        player = player or Player(self.app.test_client())
        player.open(self.host_link())
        player.send(**fields)
        return player

    def rows(self, query=""):
        text = self.host.client.get(f"{self.address}.csv{query}").data.decode("utf-8-sig")
        return list(csv.DictReader(text.splitlines()))
