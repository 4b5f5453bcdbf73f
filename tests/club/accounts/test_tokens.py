import pytest

from flagfall.cli.folder import changing
from flagfall.club.accounts.enrolment import issue_token
from flagfall.club.accounts.queries import Role
from flagfall.club.accounts.tokens import MOST_TOKENS, Scope
from flagfall.rules.refusal import Forbidden, NotFound, Refused
from flagfall.rules.timing.control import TimeControl
from tests.support.school import add_group
from tests.support.signing_in import just_signed_in

pytestmark = pytest.mark.anyio


def from_the_command_line(evening, name, **flags):
    with changing(evening.engine) as connection:
        return issue_token(connection, name, evening.wall, **flags)


async def test_a_token_has_the_scopes_it_was_given_and_one_from_the_command_line_all_that_suit(evening):
    tokens, (ann,) = evening.club.tokens, await evening.people("Ann")
    for scopes in (set(), {Scope.BOARD_PLAY, Scope.PREFERENCE_READ}):
        grant = await tokens.grant(await tokens.make(ann, f"With {len(scopes)}", scopes, just_signed_in(evening, ann)))
        assert (grant.player.id, grant.scopes) == (ann.id, scopes)
    assert (await tokens.grant(from_the_command_line(evening, "Ann"))).scopes == set(Scope) - {Scope.BOT_PLAY}
    assert (await tokens.grant(from_the_command_line(evening, "Robo", bot=True))).scopes == set(Scope)
    assert await tokens.grant(await evening.club.sign_in.sign_up("Bo", "casual", "", "here")) is None


async def test_descriptions_and_the_number_of_tokens_are_limited(evening):
    tokens, (ann,) = evening.club.tokens, await evening.people("Ann")
    await tokens.make(ann, "My\nscript\ud800", [], just_signed_in(evening, ann))
    for label, why in ((" ", "1 to 60"), ("x" * 61, "1 to 60"), (" My  script\ufffd", "already")):
        with pytest.raises(Refused, match=why):
            await tokens.make(ann, label, [], just_signed_in(evening, ann))
    for _ in range(MOST_TOKENS - 1):
        from_the_command_line(evening, "Ann")
    with pytest.raises(Refused, match="up to 20"):
        await tokens.make(ann, "One more", [], just_signed_in(evening, ann))
    assert len(await tokens.of(ann)) == MOST_TOKENS


async def test_only_its_owner_revokes_a_token(evening):
    tokens, (ann, bo) = evening.club.tokens, await evening.people("Ann", "Bo")
    secret = await tokens.make(ann, "Script", [], just_signed_in(evening, ann))
    (token,) = await tokens.of(ann)
    with pytest.raises(NotFound):
        await tokens.revoke(bo, token.digest)
    assert await tokens.grant(secret)
    await tokens.revoke(ann, token.digest)
    assert await tokens.grant(secret) is None


async def test_a_pupil_makes_no_token_and_no_bot(evening):
    teacher, pupil = await evening.people("Teacher", "Pupil")
    add_group(evening, teacher, [pupil])
    with pytest.raises(Forbidden, match="pupil"):
        await evening.club.tokens.make(pupil, "Script", [], just_signed_in(evening, pupil))
    with pytest.raises(Forbidden, match="pupil"):
        await evening.club.bots.upgrade(pupil)


async def test_suspension_stops_a_token_and_a_password_reset_revokes_those_made_on_the_page(evening):
    club, (ann,) = evening.club, await evening.people("Ann")
    own, given = (
        await club.tokens.make(ann, "Script", [], just_signed_in(evening, ann)),
        from_the_command_line(evening, "Ann"),
    )
    await club.moderation.suspend(evening.organiser, ann.id)
    with pytest.raises(Forbidden, match="suspended"):
        await club.tokens.grant(own)
    await club.moderation.lift_suspension(evening.organiser, ann.id)
    assert await club.tokens.grant(own)
    await club.moderation.reset_password(evening.organiser, ann.id)
    assert await club.tokens.grant(own) is None
    assert await club.tokens.grant(given)


async def test_tokens_are_in_a_player_s_data_without_their_secrets_and_go_with_the_account(evening):
    club, (ann,) = evening.club, await evening.people("Ann")
    secret = await club.tokens.make(ann, "Script", [Scope.BOARD_PLAY], just_signed_in(evening, ann))
    listed = [{"description": "Script", "scopes": ["board:play"], "created_at": evening.wall}]
    assert (await club.personal_data.facts(ann))["tokens"] == listed
    await club.personal_data.delete(ann, "Ann", just_signed_in(evening, ann))
    assert (await club.tokens.grant(secret), await club.tokens.of(ann)) == (None, [])


async def test_only_a_new_player_s_account_becomes_a_bot(evening):
    club = evening.club
    new, white, black, entrant, teacher = await evening.people("New", "Ann", "Bo", "Entrant", "Teacher")
    await club.single_games.start(white, white.id, black.id, TimeControl.of(3, 2), rated=False)
    await evening.arena(entrant, starts_in=60_000)
    await club.moderation.set_role(evening.organiser, teacher.id, Role.TEACHER)
    for player in (white, black, entrant, teacher, evening.organiser):
        with pytest.raises(Forbidden, match="cannot become a bot"):
            await club.bots.upgrade(player)
        with pytest.raises(Refused, match="plays as a bot"):
            await club.tokens.make(player, "Engine", [Scope.BOT_PLAY], just_signed_in(evening, player))
    secret = await club.tokens.make(new, "Engine", [Scope.BOT_PLAY], just_signed_in(evening, new))
    for _ in range(2):
        await club.bots.upgrade(new)
    assert (await club.tokens.grant(secret)).player.is_bot
    _, code = await club.moderation.sign_in_code(evening.organiser, new.id)
    assert (await club.sign_in.by_session(await club.sign_in.with_code(code, "here"))).id == new.id
