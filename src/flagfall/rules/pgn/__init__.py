"""The one reader of PGN and FEN, as sites, programs and people write them. It takes text, and does no I/O."""
