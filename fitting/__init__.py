"""The scripts that fit the house players to people's games. They are not installed with Flagfall."""
