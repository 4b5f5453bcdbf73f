"""Single values, stored by name."""

from typing import Any

from sqlalchemy import Connection, insert, select, update

from flagfall.store.tables import settings

HEARTBEAT = "heartbeat"
PREFERENCES = "preferences"
ADMISSION = "admission"
JOIN_HOST = "join_host"
LOCAL_ADDRESS = "local_address"


def get(connection: Connection, name: str) -> Any:
    return connection.scalar(select(settings.c.value).where(settings.c.name == name))


def put(connection: Connection, name: str, value: Any) -> None:
    if not connection.execute(update(settings).where(settings.c.name == name).values(value=value)).rowcount:
        connection.execute(insert(settings).values(name=name, value=value))
