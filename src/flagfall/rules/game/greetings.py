"""All that one player can say to another."""

GREETINGS = {
    "hello": "Hello!",
    "luck": "Good luck!",
    "move": "Nice move!",
    "oops": "Oops!",
    "game": "Good game!",
    "thanks": "Thank you!",
}
