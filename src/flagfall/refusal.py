"""The errors that users are meant to read."""


class Refused(Exception):
    """A request that changed nothing. The message names the cause, in words for the person who asked."""


class NotSignedIn(Refused):
    pass


class Forbidden(Refused):
    pass


class NotFound(Refused):
    pass


class TooOften(Refused):
    pass


class Unavailable(Refused):
    """The fault is the server's, and the same request may work later."""
