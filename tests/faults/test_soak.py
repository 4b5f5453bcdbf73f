from tests.support.soak import Soak
from tests.support.soak_checks import Audit

KILLS = 50


def test_all_that_was_acknowledged_is_there_exactly_once_after_fifty_kills(server):
    soak = Soak([server], seed=1)
    soak.run(KILLS, Soak.kill)
    audit = Audit(soak)
    print(audit.summary())
    audit.check_all()
    assert {game.reason for game in audit.games.values()} >= {"mate", "resignation", "agreement"}
    assert soak.told.badges
    assert soak.told.cups
