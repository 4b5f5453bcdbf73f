import pytest
from sqlalchemy.exc import DBAPIError

from flagfall.cli.folder import changing, opened_club
from flagfall.infra.cluster import lease_queries
from flagfall.infra.db import settings

ROOM = "games/abc"


@pytest.fixture
def engine(postgres, tmp_path):
    with opened_club(tmp_path, postgres.url_of_new_database()) as engine:
        yield engine


def no_rooms(connection):
    return []


def claim(engine, epoch, **changes):
    with changing(engine) as connection:
        return lease_queries.exchange(connection, epoch, **{"excused": [], "released": [], **changes}, wanted=[ROOM])[
            ROOM
        ]


def test_room_has_one_owner_and_its_outage_stands_until_it_is_excused(engine):
    one, two, three = (lease_queries.join(engine, no_rooms, now, alone=False) for now in (100, 200, 300))
    first = claim(engine, one)
    assert claim(engine, two, released=[ROOM]) == first == (first.number, one, None)
    lease_queries.renew(engine, one, 150)
    lease_queries.retire(engine, no_rooms, one)
    second = claim(engine, two)
    lease_queries.retire(engine, no_rooms, two)
    third = claim(engine, three)
    assert [(lease.epoch, lease.outage) for lease in (second, third)] == [(two, 150), (three, 150)]
    assert first.number < second.number < third.number
    assert claim(engine, three, excused=[ROOM]).outage is None


def test_retired_epoch_can_finish_no_write_and_begin_none(engine):
    epoch = lease_queries.join(engine, no_rooms, 0, alone=False)
    with engine.connect() as frozen:
        lease_queries.fence(frozen, epoch)
        settings.put(frozen, "stale", True)
        lease_queries.retire(engine, no_rooms, epoch)
        with pytest.raises(DBAPIError):
            frozen.commit()
    with changing(engine) as connection:
        assert settings.get(connection, "stale") is None
        with pytest.raises(lease_queries.Retired):
            lease_queries.fence(connection, epoch)
    with pytest.raises(lease_queries.Retired):
        lease_queries.renew(engine, epoch, 1)
