"""Signing up, in and out. Signing up or in returns the secret of a new session."""

from collections.abc import Callable

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from sqlalchemy import Connection

from flagfall.bus.delivery import Bus, Event
from flagfall.bus.players import SESSIONS, SignedOut, player_topic
from flagfall.club import enrolment
from flagfall.club.admission import SignUp, stored_admission
from flagfall.club.guesses import Guesses
from flagfall.club.names import name_key
from flagfall.club.throttle import Throttle
from flagfall.jobs.kind import ThreadJobs
from flagfall.jobs.service import Jobs
from flagfall.refusal import Forbidden, Refused
from flagfall.store import cards, credentials, players
from flagfall.store.access import Store
from flagfall.store.credentials import Credential
from flagfall.store.players import Player

SHORTEST_PASSWORD = 4
LONGEST_PASSWORD = 200
WRONG_GUESSES_BY_NAME = 10
SIGN_UPS_BY_ADDRESS = 3000
MOST_REMEMBERED = 10_000

# Lighter than the library's default, so that a class signing in together does not stall a laptop.
HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
HASHES = ThreadJobs(name="password hashes", workers=2, most_waiting=1000)


class SignIn:
    def __init__(self, store: Store, bus: Bus, jobs: Jobs, now: Callable[[], int]) -> None:
        self._store, self._bus, self._now = store, bus, now
        self._hashes = jobs.queue(HASHES)
        self._holders: dict[str, Player] = {}
        self._sessions_ended = 0
        self._guesses_from = Guesses("tries", now)
        self._guesses_at = Throttle(
            WRONG_GUESSES_BY_NAME,
            f"There have been too many wrong passwords for that name: {WRONG_GUESSES_BY_NAME} in a minute.",
        )
        self._sign_ups = Throttle(
            SIGN_UPS_BY_ADDRESS, f"One address can sign up {SIGN_UPS_BY_ADDRESS:,} players a minute."
        )

    async def by_session(self, session: str) -> Player | None:
        """A suspended player's session is kept for when that is lifted, and counts for nothing until then."""
        ended = self._sessions_ended
        player = await self._store.read_together(credentials.session_holders, (session, self._now()))
        if player and player.suspended:
            return None
        if player and ended == self._sessions_ended:
            if len(self._holders) >= MOST_REMEMBERED:
                self._holders.clear()
            self._holders[credentials.digest(session)] = player
        return player

    async def identify(self, session: str) -> Player | None:
        """Like `by_session` without the query, for callers that need the id alone: the rest may be out of date."""
        return self._holders.get(credentials.digest(session)) or await self.by_session(session)

    async def sign_up(self, name: str, strength: str, password: str, address: str, club_code: str = "") -> str:
        now = self._now()
        await self._check_admitted(club_code, address)
        self._sign_ups.take(address, now)
        hashed = await self._hashed(password) if password else None

        def work(connection: Connection) -> str:
            player = enrolment.enrol(connection, name, strength, now)
            if hashed:
                players.set_password_hash(connection, player.id, hashed)
            return enrolment.open_session(connection, player.id, now)

        return await self._store.write(work)

    async def with_password(self, name: str, password: str, address: str) -> str:
        async with self._guesses_from.one_from(address):
            player = await self._store.read(players.by_name_key, name_key(name))
            if player is None:
                raise Refused("Nobody here has that name. Check the spelling.")
            if not player.has_password:
                raise Refused(f"{player.name} has no password. Use your card, or ask the organiser for a sign-in code.")
            await self._check_password(player, password)
        return await self._store.write(enrolment.open_session, player.id, self._now())

    async def with_code(self, typed: str, address: str) -> str:
        now = self._now()
        code = enrolment.as_code(typed)

        def work(connection: Connection) -> str:
            if player := credentials.holder(connection, Credential.CODE, code, now):
                credentials.revoke(connection, code)
                return enrolment.open_session(connection, player.id, now)
            if pupil := cards.holder(connection, code):
                return enrolment.open_session(connection, pupil, now)
            raise Refused(
                "That code is wrong or no longer works. Check it, or ask your teacher or the organiser for a new one."
            )

        async with self._guesses_from.one_from(address):
            return await self._store.write(work)

    async def sign_out(self, session: str) -> None:
        if player := await self._store.read(credentials.holder, Credential.SESSION, session, self._now()):
            await self._store.write(credentials.revoke, session)
            self.announce_end(player.id, credentials.digest(session))

    async def sign_out_everywhere(self, player: str) -> None:
        for digest in await self._store.write(credentials.revoke_all, Credential.SESSION, player):
            self.announce_end(player, digest)

    async def disconnect(self, player: str) -> None:
        """Closes the player's sockets and streams, and leaves their sessions and tokens stored."""
        for digest in await self._store.read(credentials.digests_of, player):
            self.announce_end(player, digest)

    async def confirm(self, player: Player, password_or_code: str) -> None:
        """Refuses unless this is the player's password or sign-in code. A player with no password needs neither."""
        code = enrolment.as_code(password_or_code)
        holder = await self._store.read(credentials.holder, Credential.CODE, code, self._now())
        if holder and holder.id == player.id:
            await self._store.write(credentials.revoke, code)
        elif player.has_password:
            await self._check_password(player, password_or_code)

    async def set_password(self, player: Player, current: str, new: str, session: str) -> None:
        """Changing one takes the old one or a sign-in code, so that a tablet left signed in gives no name away."""
        hashed = await self._hashed(new)
        await self.confirm(player, current)
        await self._store.write(players.set_password_hash, player.id, hashed)
        if player.has_password:
            # Whoever knew the old one is signed out.
            for digest in await self._store.write(credentials.revoke_all, Credential.SESSION, player.id, but=session):
                self.announce_end(player.id, digest)

    def announce_end(self, player: str, digest: str) -> None:
        """Closes the sockets and streams that were opened with this session or token."""
        for topic in SESSIONS, player_topic(player):
            self._bus.publish(topic, SignedOut(0, digest))

    def note_end(self, event: Event) -> None:
        """Listens to `SESSIONS`, since a session may be ended on another node."""
        self._sessions_ended += 1
        if isinstance(event, SignedOut):
            self._holders.pop(event.session_digest, None)
        else:
            self._holders.clear()

    async def _check_admitted(self, typed: str, address: str) -> None:
        admission = await self._store.read(stored_admission)
        if admission.sign_up is SignUp.CLOSED:
            raise Forbidden("This club is not taking new players. Ask the organiser.")
        if admission.sign_up is SignUp.BY_CODE:
            async with self._guesses_from.one_from(address):
                if enrolment.as_code(typed) != admission.code:
                    raise Forbidden("That is not the club code. Ask the organiser for it.")

    async def _check_password(self, player: Player, password: str) -> None:
        self._guesses_at.take(player.id, self._now())
        hashed = await self._store.read(players.password_hash, player.id)
        try:
            await self._hashes.run(HASHER.verify, hashed or "", password)
        except VerificationError:
            raise Refused("That password is wrong. The organiser can give you a sign-in code instead.") from None
        self._guesses_at.give_back(player.id)

    async def _hashed(self, password: str) -> str:
        if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
            raise Refused(f"A password needs {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters.")
        return await self._hashes.run(HASHER.hash, password)


def ends_session(event: SignedOut, session: str) -> bool:
    return event.session_digest == credentials.digest(session)
