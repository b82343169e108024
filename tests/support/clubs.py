"""A club on a server, and short ways to play in it."""


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


class Club:
    """`members` has each member's `id` and `token`, by name."""

    def __init__(self, server, code, organiser):
        self.server, self.code, self.organiser, self.members = server, code, organiser, {}

    @classmethod
    def made(cls, server, *names, name="Thursday Club"):
        created = server.http.post("/clubs", json={"name": name}).raise_for_status().json()
        club = cls(server, created["code"], created["token"])
        for each in names:
            club.members[each] = club.post("/members", name=each).raise_for_status().json()
        return club

    def through(self, server):
        """The same club, by way of another server on its database."""
        other = Club(server, self.code, self.organiser)
        other.members = self.members
        return other

    @property
    def link(self):
        return f"{self.server.url}/c/{self.code}"

    def id(self, name):
        return self.members[name]["id"]

    def token(self, name):
        return self.members[name]["token"] if name in self.members else None

    def get(self, path="", token=None, **query):
        return self.server.http.get(f"/clubs/{self.code}{path}", headers=bearer(token), params=query)

    def post(self, path, /, **body):
        return self.server.http.post(f"/clubs/{self.code}{path}", json=body)

    def organise(self, kind, by=None, **fields):
        path, headers = f"/clubs/{self.code}/actions", bearer(by or self.organiser)
        return self.server.http.post(path, json={"type": kind, **fields}, headers=headers)

    def page(self, token=None, **query):
        return self.get("", token, **query).raise_for_status().json()

    def standings(self, **query):
        """Games, wins and rating by name, best first."""
        return {each["name"]: (each["games"], each["wins"], each["rating"]) for each in self.page(**query)["standings"]}

    def games(self):
        return self.get("/games").raise_for_status().json()["games"]

    def new_game(self, ruleset="classic", **body):
        request = {"ruleset": ruleset, "club": self.code, **body}
        return self.server.http.post("/games", json=request, headers=bearer(self.organiser)).raise_for_status().json()

    def started(self, *names, **body):
        """A game's code and its tokens. Whoever is not a member plays as a guest."""
        code = self.new_game(seats=["human"] * len(names), **body)["code"]
        return code, [self.server.join(code, name, member_token=self.token(name)) for name in names]

    def play(self, *names):
        """Plays a game that ends with them in that order, and returns its code."""
        code, tokens = self.started(*names)
        for token in reversed(tokens[1:]):
            self.server.act(code, token, type="resign").raise_for_status()
        return code
