import asyncio

import pytest

from flagfall.i18n import verbatim
from flagfall.infra.db.batched_reads import MOST_AT_ONCE, BatchedRead
from flagfall.rules.refusal import Unavailable

pytestmark = pytest.mark.anyio


async def test_those_who_ask_together_share_a_batch_and_its_failure_is_theirs_alone():
    batches = []

    async def doubled(numbers):
        batches.append(numbers)
        if len(batches) == 1:
            raise Unavailable(verbatim("Not now."))
        return [2 * number for number in numbers]

    gathering = BatchedRead(doubled)
    *failing, first, gave_up, last = map(gathering.ask, range(MOST_AT_ONCE + 3))
    gave_up.cancel()
    assert {type(error) for error in await asyncio.gather(*failing, return_exceptions=True)} == {Unavailable}
    assert [await first, await last, await gathering.ask(1)] == [2 * MOST_AT_ONCE, 2 * MOST_AT_ONCE + 4, 2]
    assert batches[1:] == [[MOST_AT_ONCE, MOST_AT_ONCE + 2], [1]]
