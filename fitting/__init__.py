"""The scripts that fit the house players and the mate solver. They are not installed with Flagfall."""
