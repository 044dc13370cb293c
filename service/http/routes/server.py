from typing import Literal

from litestar import Response

from domain.kernel.refusals import Forbidden
from domain.kernel.values import Value
from service import metrics
from service.http.requests import ApiRequest
from service.http.router import SubjectRouter
from service.store.schema import ping

router = SubjectRouter("Server", "For a supervisor, a load balancer or a monitor.")


class Liveness(Value):
    status: Literal["ok"]


@router.plain("GET", "/health/live", token="unused")
def check_live(request: ApiRequest) -> Liveness:
    """Check that the process answers."""
    return Liveness(status="ok")


@router.plain("GET", "/health/ready", token="unused")
async def check_ready(request: ApiRequest) -> Liveness:
    """Check that the store answers too."""
    await ping(request.services.database, request.services.settings.database_timeout)
    return Liveness(status="ok")


@router.plain("GET", "/metrics", produces={"text/plain": None})
def get_metrics(request: ApiRequest) -> Response[bytes]:
    """Get metrics in Prometheus's text format.

    For the owner.
    """
    if request.user.kind != "owner":
        raise Forbidden("Only the server's owner may read its metrics.")
    return Response(request.services.metrics.render(), media_type=metrics.MEDIA_TYPE)
