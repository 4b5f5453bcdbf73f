"""Messages, and the catalogues that say them in other languages. Importing this costs no Babel."""

from flagfall.i18n.joining import all_of, any_of, commas, sentences
from flagfall.i18n.message import Message, many, msg, plural, verbatim

__all__ = ["Message", "all_of", "any_of", "commas", "many", "msg", "plural", "sentences", "verbatim"]
