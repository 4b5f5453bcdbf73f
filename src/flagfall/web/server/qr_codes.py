"""QR codes in pages. A template cannot wait for a job, so it leaves a marker for each, which is replaced later."""

import re
import secrets

from cachetools import LRUCache

from flagfall.infra.jobs.kind import ProcessJobs
from flagfall.infra.jobs.service import Jobs
from flagfall.web.server.qr_drawing import draw_qr_codes

QR_CODES = ProcessJobs(name="QR codes", seconds=30, megabytes=256, most_waiting=200)
MOST_REMEMBERED = 500
# Nobody outside this process knows the prefix, so no user's text can pass for a marker.
PREFIX = f"qr-{secrets.token_hex(16)}-"
MARKER = re.compile(f"{PREFIX}([0-9a-f]+)".encode())

_drawn: LRUCache[bytes, bytes] = LRUCache(MOST_REMEMBERED)


def qr_marker(url: str) -> str:
    return PREFIX + url.encode().hex()


def has_qr_codes(html: bytes) -> bool:
    return MARKER.search(html) is not None


async def with_qr_codes(html: bytes, jobs: Jobs) -> bytes:
    """Replaces each marker with the data URI of its QR code."""
    wanted = set(MARKER.findall(html))
    images = {key: _drawn[key] for key in wanted if key in _drawn}
    if missing := list(wanted - images.keys()):
        urls = [bytes.fromhex(key.decode()).decode() for key in missing]
        images.update(zip(missing, await jobs.queue(QR_CODES).run(draw_qr_codes, urls), strict=True))
        _drawn.update(images)
    return MARKER.sub(lambda marker: images[marker[1]], html)
