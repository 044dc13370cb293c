from collections.abc import Iterable
from functools import partial
from typing import Annotated
from uuid import UUID

from msgspec import Meta

from domain.history.envelope import ResultRef
from domain.kernel.values import Request, Text
from service.commands.batches import Batch
from service.commands.context import CommandContext
from service.commands.retractions import retract
from service.http import roles
from service.http.handlers.base import OperationHandler
from service.http.paths import CAMPAIGN
from service.http.router import SubjectRouter
from service.http.steps import MAX_STEPS, BatchStep, StepRunner


class RunBatch(Request):
    steps: Annotated[tuple[BatchStep, ...], Meta(min_length=1, max_length=MAX_STEPS)]


class Retract(Request):
    """`instead` is recorded now, and told where the retracted command stood.

    With `accept`, it goes ahead where XP or barter falls short, or a secret's words would be seen.
    """

    reason: Text | None = None
    accept: bool = False
    instead: Annotated[tuple[BatchStep, ...], Meta(max_length=MAX_STEPS)] = ()


def router_over(operations: Iterable[OperationHandler]) -> SubjectRouter:
    """The commands that are made of others, and so need to know them all."""
    router = SubjectRouter("Batches", "Several commands as one, and in place of a mistake.")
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

    @router.command(
        "POST",
        CAMPAIGN + "/commands/{command}/retraction",
        allow=roles.gms,
        result="retraction",
        example={"reason": "That was Bram's roll"},
        yields={"command": "/command_id"},
    )
    async def retract_command(context: CommandContext, command: UUID, body: Retract) -> ResultRef:
        """Take back one command, however long ago, and leave the story since standing.

        It works field by field, and rolls or judges no later move again. `dry_run` shows what
        would change, and which later play used what would be gone.
        """
        run_instead = partial(runner.run, field="instead", steps=body.instead)
        return await retract(context, command, run_instead, reason=body.reason, accept=body.accept)

    return router
