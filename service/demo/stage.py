"""What the sample campaigns are played on: the real API, with loaded dice and a clock set back."""

from collections import deque
from datetime import datetime, timedelta
from typing import Any

from httpx import AsyncClient

from service.chance import SystemChance


class LoadedDice(SystemChance):
    def __init__(self) -> None:
        self.faces: deque[int] = deque()

    def die(self, sides: int) -> int:
        return self.faces.popleft()


class StoryClock:
    def __init__(self, start: datetime) -> None:
        self.now = start

    def __call__(self) -> datetime:
        return self.now


class Stage:
    def __init__(self, client: AsyncClient, dice: LoadedDice, clock: StoryClock) -> None:
        self.dice = dice
        self.clock = clock
        self.seq = 0
        self.command = ""
        self._client = client

    async def send(self, token: str | None, method: str, path: str, body: object = None) -> Any:
        self.clock.now += timedelta(minutes=3)
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        response = await self._client.request(method, path, json=body, headers=headers)
        if response.is_error:
            raise RuntimeError(f"The sample campaign was refused at {path}: {response.text}")
        answer = response.json() if response.content else {}
        self.seq = answer.get("seq", self.seq)
        self.command = answer.get("command_id", self.command)
        return answer.get("result", answer)


class Seat:
    """Someone at the table, acting on a campaign or on one character in it."""

    def __init__(self, stage: Stage, token: str, campaign: str, character: str = "") -> None:
        self.stage = stage
        self.token = token
        self.campaign = campaign
        self.id = character

    async def do(self, path: str, method: str = "POST", **body: Any) -> Any:
        """A path that starts with a slash is under the campaign; any other, the character."""
        under = "" if path.startswith("/") else f"/characters/{self.id}/"
        fields = {name.removesuffix("_"): value for name, value in body.items()}
        url = f"{self.campaign}{under}{path}".rstrip("/")
        return await self.stage.send(self.token, method, url, fields or None)

    async def roll(self, move: str, *faces: int, pick: str = "", **body: Any) -> Any:
        self.stage.dice.faces.extend(faces)
        play = await self.do(f"moves/{move}", **body)
        return await self.choose(play, pick) if pick else play

    async def choose(self, play: Any, options: str, **body: Any) -> Any:
        return await self.do(f"/plays/{play['id']}/choices", options=options.split(), **body)

    async def suffer(self, npc: str, *faces: int) -> None:
        self.stage.dice.faces.extend(faces)
        await self.do("harm", from_=npc)

    def acting_for(self, player: "Seat") -> "Seat":
        return Seat(self.stage, self.token, self.campaign, player.id)

    async def invite(self, name: str, **character: Any) -> "Seat":
        code = (await self.do("/invites", role="player"))["code"]
        body = {"code": code, "name": f"{name}'s player"}
        token = (await self.stage.send(None, "POST", "/v1/invites/accept", body))["token"]
        player = Seat(self.stage, token, self.campaign)
        player.id = (await player.do("/characters", name=name, **character))["id"]
        return player
