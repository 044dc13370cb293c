from typing import Literal

from domain.kernel.refusals import Forbidden
from domain.kernel.values import Value
from service import metrics
from service.http.calls import Call, Rendered
from service.http.routing import Routes

routes = Routes("Server", "For a supervisor, a load balancer or a monitor.")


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


@routes.plain("GET", "/metrics", produces={"text/plain": None})
def get_metrics(call: Call) -> Rendered:
    """Get metrics in Prometheus's text format.

    For the owner.
    """
    if call.user.kind != "owner":
        raise Forbidden("Only the server's owner may read its metrics.")
    return Rendered(call.services.metrics.render(), metrics.MEDIA_TYPE)
