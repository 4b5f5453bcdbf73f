"""The move model: how likely a person of a given rating is to play each legal move."""
