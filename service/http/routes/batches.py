from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from domain.history.envelope import ResultRef
from domain.kernel.values import Request
from service.commands.batches import Batch
from service.commands.context import CommandContext
from service.http import roles
from service.http.handlers.base import OperationHandler
from service.http.paths import CAMPAIGN
from service.http.router import SubjectRouter
from service.http.steps import MAX_STEPS, BatchStep, StepRunner


class RunBatch(Request):
    steps: Annotated[tuple[BatchStep, ...], Meta(min_length=1, max_length=MAX_STEPS)]


def router_over(operations: Iterable[OperationHandler]) -> SubjectRouter:
    """The commands that are made of others, and so need to know them all."""
    router = SubjectRouter("Batches", "Several commands as one.")
    runner = StepRunner(operations)

    @router.command(
        "POST",
        CAMPAIGN + "/batches",
        allow=roles.players,
        result="batch",
        example={
            "steps": [
                {"path": "notes", "body": {"text": "The weir gives way."}},
                {"path": "notes", "body": {"text": "Everyone is soaked."}},
            ]
        },
        yields={"command": "/command_id"},
    )
    async def run_batch(context: CommandContext, body: RunBatch) -> ResultRef:
        """Run several commands as one: one receipt, one undo, all or nothing.

        Each step needs the role that its own route does, and sees the steps before it. The result
        lists each step's, as it was after that step.
        """
        batch = Batch(context)
        await runner.run(batch, "steps", body.steps)
        return batch.result("batch")

    return router
