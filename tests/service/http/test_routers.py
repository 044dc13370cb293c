"""The routers and their handlers, as Litestar has them."""

import pytest
from litestar import Litestar
from litestar.exceptions import ImproperlyConfiguredException

from service.http.router import SubjectRouter
from service.http.routes import OPERATIONS, ROUTERS
from tests.support.furnished import DOCUMENT


def test_options_lists_every_method_of_every_path(sqlite_server):
    for path, methods in DOCUMENT["paths"].items():
        allowed = sqlite_server.http.options(path).headers["Allow"]

        implied = ["HEAD", "OPTIONS"] if "get" in methods else ["OPTIONS"]
        assert allowed.split(", ") == sorted([*map(str.upper, methods), *implied]), path


def test_two_operations_cannot_share_an_id():
    router = SubjectRouter("Twins", "")

    @router.plain("GET", "/twin")
    def get_me(request) -> None: ...

    assert "get_me" in {operation.id for operation in OPERATIONS}
    with pytest.raises(ImproperlyConfiguredException, match="get_me is not unique"):
        Litestar([router, *ROUTERS], openapi_config=None, logging_config=None)
