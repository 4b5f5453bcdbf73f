"""All that one player can say to another."""

from flagfall.i18n import msg

GREETINGS = {
    "hello": msg("Hello!"),
    "luck": msg("Good luck!"),
    "move": msg("Nice move!"),
    "oops": msg("Oops!"),
    "game": msg("Good game!"),
    "thanks": msg("Thank you!"),
}
