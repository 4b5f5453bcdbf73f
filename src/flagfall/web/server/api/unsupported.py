"""Refusing those of Lichess's options that Flagfall lacks, where ignoring one would change the game."""

from collections.abc import Mapping

from flagfall.i18n import verbatim
from flagfall.rules.refusal import Refused
from flagfall.web.server.fields import TRUTHS, Fields


def refuse_lacking(sent: Fields, lacking: Mapping[str, str | bool | None], *, but: str | None = None) -> None:
    """Refuses a request that uses a Lichess option which Flagfall lacks.

    `lacking` has the one value that each option may take, or None. An option's dotted parts go with it.
    """
    for name, value in sent.values.items():
        option, text = name.partition(".")[0], value.strip().lower()
        if not text or option not in lacking or name == but:
            continue
        only = lacking[option]
        if only is None:
            raise Refused(verbatim(f"Flagfall does not support {name}."))
        if only not in (value.strip(), text, TRUTHS.get(text)):
            allowed = only if isinstance(only, str) else str(only).lower()
            raise Refused(verbatim(f"Flagfall does not support {name} other than {allowed}."))
