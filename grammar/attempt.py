"""One order, fed to Lark a word at a time.

A word is taken as a name only where the grammar expects one, so a ship called `News` or `Explorer` is no trouble.
"""

from collections.abc import Collection, Sequence

from lark import Token, UnexpectedToken

from grammar.language import NATION, PIECE, Language
from grammar.letters import text_start
from grammar.lines import Order, Role, Span
from grammar.names import Match, Names
from grammar.slips import LARGEST_NUMBER, Slip, SlipError
from grammar.words import QUOTES, Word

SMALL_WORDS = frozenset({"a", "an", "and", "at", "for", "of", "on", "the", "then", "to", "with", "&", ",", ":", ""})
_ARTICLES = ("a", "an", "the")
_BEFORE_A_NAME = ("to", "at")
_SPELLED = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_NUMBERS = {word: str(number) for number, word in enumerate(_SPELLED, 1)}
_OPENING = " \t:,-–—"

# A kind of name, and the one that fits.
Named = tuple[str, Match]


class Attempt:
    """Reads as much of `words`, from `start`, as makes one order.

    It leaves what that comes to in `orders`. If it fails, `stop` is the word that it could not take, `expected` the
    terminals that it could have, and `slip` anything that the builder had to say.

    Any player can name a ship. So given the `familiar` names, which no rival chose, it puts those and the order's own
    words before any other ship's name, and `passed_a_name` says whether that made a difference.
    """

    def __init__(
        self,
        language: Language,
        names: Sequence[Names],
        rule: str,
        text: str,
        words: Sequence[Word],
        start: int,
        familiar: Names | None = None,
    ) -> None:
        self._language, self._names, self._familiar, self._text = language, names, familiar, text
        self.passed_a_name = False
        # No stranger's name begins inside one that was passed over.
        self._passed_until = 0
        self._rule = rule
        self._parser = language.lark.parse_interactive(start=rule)
        self.words = words
        self.start = self.stop = start
        self.spans: list[Span] = []
        self.orders: list[Order] = []
        self._text_from: int | None = None
        self.slip: Slip | None = None
        self.expected: Collection[str] = self._parser.choices()
        try:
            self._read()
        except SlipError as error:
            self.slip = error.slip
        except UnexpectedToken as error:
            self.expected = error.expected

    def _read(self) -> None:
        while self.stop < len(self.words) and self._step():
            self.expected = self._parser.choices()
        if "$END" in self.expected:
            built = self._parser.feed_token(Token("$END", ""))
            self.orders = built if isinstance(built, list) else [built]

    def _step(self) -> bool:
        word = self.words[self.stop]
        if "TEXT" in self.expected:
            self._text_from = self._text_from or text_start(self._names[0], self.words, self.stop)
            if self.stop >= self._text_from:
                return self._take_text()
        if "LABEL" in self.expected and word.text != ":":
            return self._take_label()
        named = self._name(self._names, self.stop)
        terminal = self._terminal(word)
        if (
            self._familiar
            and not self._familiar.kinds.isdisjoint(self.expected)
            and (named is None or named[0] == "SHIP")
        ):
            preferred = self._preferred(self._familiar, named, terminal)
            if named and preferred != named:
                self.passed_a_name, self._passed_until = True, max(self._passed_until, named[1].stop)
            named = preferred
        # An order word beats a name of one word, unless that is the whole of it.
        if named and (terminal is None or named[1].whole or named[1].stop > self.stop + 1):
            kind, match = named
            return self._feed(kind, match.names[0], match.stop, "name")
        if terminal:
            return self._take_word(terminal, word)
        if word.key in SMALL_WORDS and not self._ends_step():
            self.stop += 1
            return True
        return False

    def _ends_step(self) -> bool:
        """`Nn then Ee` is two orders, though `Nn Ee` is one."""
        return self._rule == PIECE and "$END" in self.expected and self._then_an_order(self.stop, (PIECE,))

    def _then_an_order(self, at: int, rules: Sequence[str]) -> bool:
        after = self.words[at + 1 : at + 2] if self.words[at].key == "then" else ()
        return bool(after) and any(Attempt(self._language, self._names, rule, "", after, 0).spans for rule in rules)

    def _preferred(self, familiar: Names, ship: Named | None, terminal: str | None) -> Named | None:
        """The name to read here, if any, where `ship` is the longest that fits."""
        at, key = self.stop, self.words[self.stop].key
        aimed = "SHIP" in self.expected and self.words[self.start].key in self._language.aimed
        if key in _ARTICLES and ship and ship[1].stop > at + 1:
            known = ship[1].names[0] in familiar.kind_of
            return ship if aimed or known or not self._name([familiar], at + 1) else None
        if key in SMALL_WORDS:
            return ship if ship and self._is_all_name(ship[1]) else None
        own = None if aimed else self._name([familiar], at)
        if own and (own[0] != "SHIP" or own[1].stop > at + 1):
            return own
        # `sail News` is a course, and `sail to News` is not.
        spelled = terminal in self._language.patterns and terminal != "NUMBER"
        if terminal and not (spelled and self.words[at - 1].key in _BEFORE_A_NAME):
            return None
        return own or (ship if at >= self._passed_until else None)

    def _is_all_name(self, match: Match) -> bool:
        """Whether a small word is a ship, as in `fire at A`, and leads up to nothing, as in `fire at a Corsair`."""
        word, last = self.words[self.stop], self.stop + 1 == len(self.words)
        as_named = word.text == match.names[0] and not self._name(self._names, self.stop + 1)
        return match.whole and self.words[self.stop - 1].key in _BEFORE_A_NAME and (last or as_named)

    def _name(self, among: Sequence[Names], at: int) -> Named | None:
        for names in among:
            if not names.kinds.isdisjoint(self.expected):
                match = names.spot(self.words, at)
                if match and len(match.names) == 1 and (kind := names.kind_of[match.names[0]]) in self.expected:
                    return kind, match
        return None

    def _terminal(self, word: Word) -> str | None:
        keyword = self._language.keywords.get(word.key)
        if keyword in self.expected and word.text.isalpha():
            return keyword
        for terminal, pattern in self._language.patterns.items():
            if terminal in self.expected and pattern.fullmatch(_NUMBERS.get(word.key, word.text)):
                return terminal
        return None

    def _take_word(self, terminal: str, word: Word) -> bool:
        if terminal not in self._language.patterns:
            return self._feed(terminal, word.key, self.stop + 1, "word")
        value = _NUMBERS.get(word.key, word.text)
        if not value[0].isdecimal():
            return self._feed(terminal, value, self.stop + 1, "course")
        whole = value.partition(".")[0]
        if len(whole) > 20 or (whole.isdecimal() and int(whole) > LARGEST_NUMBER):
            raise SlipError("HugeNumber")
        return self._feed(terminal, value, self.stop + 1, "number")

    def _take_text(self) -> bool:
        text = self._text[self.words[self.stop - 1].end :].lstrip(_OPENING).strip()
        if not text:
            self.stop = len(self.words)
            return False
        return self._feed("TEXT", text, len(self.words), "text")

    def _take_label(self) -> bool:
        stop = next((at for at in range(self.stop, len(self.words)) if self._ends_label(at)), len(self.words))
        if stop == self.stop:
            return False
        label = self._text[self.words[self.stop].start : self.words[stop - 1].end]
        return self._feed("LABEL", " ".join(label.strip(QUOTES + " \t").split()), stop, "name")

    def _ends_label(self, at: int) -> bool:
        """`Osprey with helmsman` and `Osprey then stay` are a name and more, but `Gone with the Wind` is all name."""
        word, start = self.words[at], self.words[self.stop].start
        if word.text == "," or at == self.stop:
            return word.text == ","
        if self._text[start - 1] in QUOTES:
            closed = sum(map(self._text[start : word.start].count, QUOTES)) % 2 == 1
            # `"Wren" and "Lark"` is one label, for two ships.
            return closed and not (word.key == "and" and self._text[word.end :].lstrip().startswith(tuple(QUOTES)))
        if word.key == "with":
            beyond = self._parser.copy()
            beyond.feed_token(Token("LABEL", ""))
            after = next((each.key for each in self.words[at:] if each.key not in SMALL_WORDS), "")
            return self._language.keywords.get(after) in beyond.choices()
        return self._then_an_order(at + 1 if word.key == "and" and self.words[at + 1 :] else at, (PIECE, NATION))

    def _feed(self, terminal: str, value: str, stop: int, role: Role) -> bool:
        self._parser.feed_token(Token(terminal, value))
        self.spans.append(Span(self.words[self.stop].start, self.words[stop - 1].end, role))
        self.stop = stop
        return True
