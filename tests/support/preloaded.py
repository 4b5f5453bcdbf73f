"""What every test server would otherwise spend two seconds on. The process that they are forked from imports it."""

import gc
import importlib

from flagfall.live.blas import limit_to_one_thread

limit_to_one_thread()
for module in "flagfall.cli.startup", "alembic.command", "sqlalchemy.dialects.sqlite", "uvicorn.protocols.http.auto":
    importlib.import_module(module)
templates = importlib.import_module("flagfall.web.render").templates
for name in templates.list_templates():
    templates.get_template(name)
gc.freeze()
