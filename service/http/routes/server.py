from typing import Literal

from domain.values import Value
from service.http.calls import Call
from service.http.routing import Routes

routes = Routes("Server", "Checks for a supervisor or a load balancer.")


class Liveness(Value):
    status: Literal["ok"]


@routes.plain("GET", "/health/live", token="unused")
def check_live(call: Call) -> Liveness:
    """Check that the process answers."""
    return Liveness(status="ok")


@routes.plain("GET", "/health/ready", token="unused")
async def check_ready(call: Call) -> Liveness:
    """Check that the store answers too."""
    await call.services.database.fetch("SELECT 1 FROM schema_migrations")
    return Liveness(status="ok")
