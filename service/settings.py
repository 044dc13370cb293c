"""What a server can be told. The CLI fills this from flags and `SCRIBE_*` variables."""

from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path
from typing import ClassVar

from platformdirs import user_data_path

from service.logs import LogFormat

DEFAULT_DATA_DIR = user_data_path("scribe", appauthor=False)
SHORTEST_OWNER_TOKEN = 20


@dataclass(frozen=True)
class Settings:
    sqlite_name: ClassVar[str] = "scribe.sqlite3"

    data_dir: Path = DEFAULT_DATA_DIR
    database_url: str | None = field(default=None, repr=False)
    database_timeout: float = 10
    owner_token: str | None = field(default=None, repr=False)
    rate_limit: int = 100
    cors_origins: tuple[str, ...] = ("*",)
    webhook_allow: tuple[IPv4Network | IPv6Network, ...] = ()
    send_webhooks: bool = True
    webhook_timeout: float = 20
    log_format: LogFormat = "auto"
    log_level: str = "info"
