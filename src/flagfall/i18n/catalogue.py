"""Saying messages in a language, from its gettext catalogue."""

from io import BytesIO
from pathlib import Path
from string import Formatter

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import get_decimal_symbol, get_group_symbol
from babel.support import Translations

from flagfall.i18n.message import Message


class Catalogue(Formatter):
    """One language, read from a file such as `de.po`. A message that it lacks, or marks fuzzy, is said in English."""

    def __init__(self, path: Path) -> None:
        self.locale = Locale.parse(path.stem)
        compiled = BytesIO()
        with path.open("rb") as file:
            write_mo(compiled, read_po(file, self.locale, abort_invalid=True))
        compiled.seek(0)
        self.translations = Translations(compiled)
        """In the form that Jinja's i18n extension takes."""
        self._separators = str.maketrans({".": get_decimal_symbol(self.locale), ",": get_group_symbol(self.locale)})

    def say(self, message: Message) -> str:
        arguments = dict(message.arguments)
        count = arguments.get("count")
        if message.plural and isinstance(count, int | float):
            pattern = self.translations.ngettext(message.pattern, message.plural, self._whole(count))
        else:
            pattern = self.translations.gettext(message.pattern)
        return self.vformat(pattern, (), arguments)

    def format_field(self, value: object, format_spec: str) -> str:
        if isinstance(value, Message):
            return self.say(value)
        text = format(value, format_spec)
        return text.translate(self._separators) if isinstance(value, int | float) else text

    def _whole(self, count: float) -> int:
        """gettext has rules for whole numbers only, so a fraction stands in as one that takes the same form."""
        if count == int(count):
            return int(count)
        form = self.locale.plural_form
        # Where only fractions take the form, as in Russian, it is spelled like the form for two.
        return next((whole for whole in range(1, 101) if form(whole) == form(count)), 2)
