"""Doing at the start what would otherwise hold the event loop when the first request needs it."""

from collections.abc import Callable

from fastapi import FastAPI
from fastapi.routing import iter_route_contexts

from flagfall.infra.jobs.kind import ThreadJobs
from flagfall.infra.jobs.service import Jobs
from flagfall.web.server.render import templates

# They fill this process's own caches, so no worker process can do them.
WARM_UPS = ThreadJobs(name="warm-ups")


def build_routes(app: FastAPI) -> None:
    """Builds every route now, which FastAPI would otherwise do during the first requests.

    It builds them under a lock, so a thread would not help.
    """
    list(iter_route_contexts(app.routes))


def warm_up(jobs: Jobs, *cached: Callable[[], object]) -> None:
    """Compiles every template and calls each cached function, in a thread, while the server already answers."""
    queue = jobs.queue(WARM_UPS)
    for name in templates.list_templates():
        queue.submit(templates.get_template, name)
    for function in cached:
        queue.submit(function)
