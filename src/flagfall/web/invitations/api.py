"""The API's routes for challenges, which the pages call invitations."""

import asyncio
from dataclasses import replace
from typing import Annotated, Literal

import chess
import msgspec
from fastapi import Request
from starlette.responses import Response

from flagfall.club.accounts.service import Player
from flagfall.club.games.messages import Abort
from flagfall.club.games.service import Games
from flagfall.club.invitations.messages import InvitationChanged
from flagfall.club.invitations.service import Invitations
from flagfall.club.privacy.service import Privacy
from flagfall.club.settings import limits
from flagfall.i18n import verbatim
from flagfall.infra.bus.delivery import Bus, Event
from flagfall.infra.bus.inbox import Inbox
from flagfall.infra.rooms.presence import player_topic
from flagfall.infra.rooms.timekeeper import Timekeeper
from flagfall.rules.game.invitation import DECLINE_REASONS, NO_REASON, Invitation, Proposal, Status
from flagfall.rules.refusal import NotFound, Refused
from flagfall.rules.timing.control import Kind, TimeControl
from flagfall.rules.timing.units import DAY, MINUTE, SECOND
from flagfall.web.games.form_fields import COLOURS, colour_named
from flagfall.web.server.api import lichess
from flagfall.web.server.api.access import Challenger, ChallengeReader
from flagfall.web.server.api.lichess import Colour, Named, Perf, Seconds, Speed, Variant
from flagfall.web.server.api.routing import JSON, OK, ApiRouter, Content, Ok, Reply, says
from flagfall.web.server.api.streams import NDJSON, Lines, LiveStream, StreamInbox
from flagfall.web.server.api.unsupported import refuse_lacking
from flagfall.web.server.api.values import NAME, choice, flag, text, whole
from flagfall.web.server.fields import Fields, Sent
from flagfall.web.server.site import The, site_of

router = ApiRouter("Challenges", prefix="/api/challenge")

LACKING = {"rules": None, "acceptByToken": None, "onlyIfOpponentFollowsMe": False}
NOT_NAMES = {
    "ai": "Flagfall does not support challenges to the AI. Challenge a house player by name: /house lists them.",
    "open": "Flagfall does not support open challenges. Challenge a player by name, or make a link at /invite.",
}
"""Routes of Lichess's that are also names, which a player may have."""
ID = text("id", "The challenge's id.")
TOO_OFTEN = {429: "Too many challenges have been sent or declined, or too many games started, just now."}
LONGEST_WAIT = MINUTE
"""The loop's timers stand still while a laptop sleeps, and an invitation's life does not."""

Answer = Literal["accepted", "declined", "canceled"]
ANSWERS: dict[Status, Answer] = {Status.ACCEPTED: "accepted", Status.DECLINED: "declined"}


class Party(Named):
    provisional: bool
    rating: int | None = None


class ChallengeClock(Reply, tag="clock"):
    limit: Seconds
    increment: Seconds
    show: str


class ChallengeDays(Reply, tag="correspondence"):
    days_per_turn: int


class Challenge(Reply):
    id: Annotated[str, says("The game gets the same id.")]
    url: Annotated[str, says("The address of its page.")]
    status: Literal["created", Answer]
    challenger: Party
    dest_user: Annotated[Party | None, says("Null for an invitation by link.")]
    variant: Variant
    initial_fen: Literal["startpos"]
    rated: bool
    speed: Speed
    perf: Perf
    time_control: ChallengeClock | ChallengeDays
    color: Annotated[Literal[Colour, "random"], says("What the challenger asked for.")]
    final_color: Annotated[Colour, says("What the challenger gets.")]
    direction: Literal["in", "out"]
    rematch_of: str | None = None
    decline_reason: Annotated[str, says("A fixed sentence for the key.")] | None = None
    decline_reason_key: str | None = None


class Challenges(Reply):
    received: list[Challenge] = msgspec.field(name="in")
    sent: list[Challenge] = msgspec.field(name="out")


class Done(Reply):
    """The last line of a challenge that was sent with `keepAliveStream`. One that expires is cancelled."""

    done: Answer


@router.operation("GET", "challenges")
async def mine(
    request: Request,
    privacy: The[Privacy],
    games: The[Games],
    invitation_service: The[Invitations],
    time: The[Timekeeper],
    player: ChallengeReader,
) -> Challenges:
    """List one's open challenges"""
    invitations = await invitation_service.open_for(player)
    found = [
        await challenge(privacy, games, time, player, invitation, str(request.base_url)) for invitation in invitations
    ]
    return Challenges(*([one for one in found if one.direction == direction] for direction in ("in", "out")))


@router.operation("GET /{id}/show", "showChallenge", ID)
async def show(
    request: Request,
    privacy: The[Privacy],
    games: The[Games],
    invitations: The[Invitations],
    time: The[Timekeeper],
    player: ChallengeReader,
    id: str,
) -> Challenge:
    """Get a challenge, even one that has been answered"""
    return await challenge(privacy, games, time, player, await invitations.look(player, id), str(request.base_url))


@router.operation(
    "POST /{name}",
    "challenge",
    NAME,
    form=[
        whole("clock.limit", "Each side's seconds.", (0, limits.CLOCK_MINUTES[1] * 60)),
        whole("clock.increment", "The seconds added for a move.", limits.INCREMENT_SECONDS),
        whole("days", "The days for a move, by correspondence.", limits.DAYS_A_MOVE),
        choice("color", "The challenger's.", COLOURS, default="random"),
        flag("rated", "Whether it counts for ratings.", default=False),
        flag("keepAliveStream", "Answers in ndjson, and stays open until the challenge is answered.", default=False),
    ],
    refusals={
        400: "A variant, a `fen` other than the starting position, `level`, `rules`, `acceptByToken` and "
        "`onlyIfOpponentFollowsMe` are refused by name.",
        **TOO_OFTEN,
    },
)
async def create(
    request: Request,
    privacy: The[Privacy],
    games: The[Games],
    invitations: The[Invitations],
    bus: The[Bus],
    time: The[Timekeeper],
    player: Challenger,
    name: str,
    sent: Sent,
) -> Annotated[Challenge | Response, Content(JSON, Challenge), Content(NDJSON, Challenge), Content(NDJSON, Done)]:
    """Challenge a player

    Send either `clock.limit` or `days`. A challenge to a house player starts the game at once.
    """
    try:
        invited = await invitations.named(name, player)
    except NotFound as nobody:
        raise NotFound(verbatim(NOT_NAMES[name]) if name in NOT_NAMES else nobody.message) from None
    if sent["level"]:
        raise Refused(verbatim(NOT_NAMES["ai"]))
    has_position = sent["fen"].strip() not in ("", chess.STARTING_FEN)
    if sent["variant"] not in ("", "standard") or has_position:
        option = "fen" if has_position else "that variant"
        raise Refused(
            verbatim(f"Flagfall does not support {option}: only standard chess from the starting position is played.")
        )
    refuse_lacking(sent, LACKING)
    proposal = Proposal(_control(sent), colour_named(sent["color"] or "random"), sent.flag("rated"))
    stays_open = sent.flag("keepAliveStream")
    invitation = await invitations.invite(player, invited.id, proposal)
    created = await challenge(privacy, games, time, player, invitation, str(request.base_url))

    async def until_answered(inbox: StreamInbox) -> Lines:
        with bus.listening(player_topic(player.id), inbox.put):
            yield created
            look = invitations.look
            while (status := (await look(player, created.id)).status_at(time.of_day())) is Status.OPEN:
                if not await next_event(time, inbox, {created.id: invitation}):
                    return
            yield Done(ANSWERS.get(status, "canceled"))
            inbox.finish()

    return LiveStream(site_of(request), player, until_answered, opens_with_a_line=True) if stays_open else created


@router.operation(
    "POST /{id}/accept",
    "acceptChallenge",
    ID,
    choice("color", "Accepts only if this is the colour that one would get.", COLOURS),
    refusals=TOO_OFTEN,
)
async def accept(invitations: The[Invitations], player: Challenger, id: str, sent: Sent) -> Ok:
    """Accept a challenge"""
    if sent["color"]:
        colour = not (await invitations.look(player, id)).inviter_is_white
        if colour_named(sent["color"]) not in (None, colour):
            raise Refused(verbatim(f"The color is settled: you would play {chess.COLOR_NAMES[colour]}."))
    await invitations.accept(player, id)
    return OK


@router.operation(
    "POST /{id}/decline",
    "declineChallenge",
    ID,
    form=[
        text("reason", f"One of `{'`, `'.join(DECLINE_REASONS)}`, in any case, or else the default.", default=NO_REASON)
    ],
)
async def decline(invitations: The[Invitations], player: Challenger, id: str, sent: Sent) -> Ok:
    """Decline a challenge"""
    await invitations.decline(player, id, sent["reason"].lower())
    return OK


@router.operation("POST /{id}/cancel", "cancelChallenge", ID)
async def cancel(invitations: The[Invitations], bus: The[Bus], player: Challenger, id: str) -> Ok:
    """Cancel one's challenge, or abort its game once it is accepted"""
    invitation = await invitations.look(player, id)
    if invitation.status is Status.ACCEPTED:
        await bus.send(Abort(id, player.id))
    else:
        await invitations.cancel(player, id)
    return OK


async def challenge(
    privacy: Privacy,
    games: Games,
    time: Timekeeper,
    viewer: Player,
    invitation: Invitation,
    base_url: str,
    reason: str = NO_REASON,
) -> Challenge:
    people, proposal, now = await privacy.seen_by(viewer, invitation.people), invitation.proposal, time.of_day()
    if proposal.is_correspondence:
        ratings = await games.correspondence_ratings(invitation.people)
    else:
        ratings = {id: player.rating for id, player in people.items()}
    sides = {
        id: Party.of(one, rating=lichess.shown(one, ratings[id].shown), provisional=ratings[id].is_provisional(now))
        for id, one in people.items()
    }
    perf, status = lichess.perf(proposal.control), invitation.status_at(now)
    return Challenge(
        id=invitation.id,
        url=f"{base_url}invite/{invitation.id}",
        status="created" if status is Status.OPEN else ANSWERS.get(status, "canceled"),
        challenger=sides[invitation.inviter],
        dest_user=sides[invitation.invited] if invitation.invited else None,
        variant=lichess.STANDARD,
        initial_fen="startpos",
        rated=proposal.rated,
        speed=perf.key,
        perf=perf,
        time_control=_time_control(proposal.control),
        color="random" if proposal.colour is None else lichess.colour_name(proposal.colour),
        final_color=lichess.colour_name(invitation.inviter_is_white),
        direction="out" if invitation.inviter == viewer.id else "in",
        rematch_of=invitation.rematch_of,
        decline_reason=str(DECLINE_REASONS[reason]) if status is Status.DECLINED else None,
        decline_reason_key=reason if status is Status.DECLINED else None,
    )


async def next_event(time: Timekeeper, inbox: Inbox[Event], unanswered: dict[str, Invitation]) -> Event | None:
    """Nothing announces an expiry, since it follows from the date, so each stream watches for its own."""
    while unanswered:
        first = min(unanswered.values(), key=lambda invitation: invitation.expires_at)
        try:
            async with asyncio.timeout(min(first.expires_at - time.of_day(), LONGEST_WAIT) / SECOND):
                return await inbox.get()
        except TimeoutError:
            if time.of_day() >= first.expires_at:
                return InvitationChanged(0, replace(first, status=Status.EXPIRED))
    return await inbox.get()


def _time_control(control: TimeControl) -> ChallengeClock | ChallengeDays:
    if control.kind is Kind.CORRESPONDENCE:
        return ChallengeDays(control.move_ms // DAY)
    return ChallengeClock(control.first.base_ms // SECOND, control.first.increment_ms // SECOND, control.write())


def _control(sent: Fields) -> TimeControl:
    has_clock = bool(sent["clock.limit"] or sent["clock.increment"])
    if has_clock == bool(sent["days"]):
        raise Refused(verbatim("Give either clock.limit and clock.increment, in seconds, or days."))
    if not has_clock:
        return limits.correspondence_control(sent.number("days"))
    return limits.arena_control(sent.number("clock.limit") / 60, sent.number("clock.increment", default=0))
