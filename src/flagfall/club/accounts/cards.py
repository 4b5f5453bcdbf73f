"""Pupils' sign-in cards. Unlike other secrets a card's code is stored readable, so that it can be printed again."""

from sqlalchemy import Connection, select

from flagfall.infra.db.tables.groups import members


def holder(connection: Connection, code: str) -> str | None:
    player: str | None = connection.scalar(select(members.c.player_id).where(members.c.card_code == code))
    return player
