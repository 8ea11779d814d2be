"""A line of a sheet, read into typed orders. One bad order never spoils another."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import TYPE_CHECKING

from msgspec.structs import replace

from grammar.attempt import SMALL_WORDS, Attempt
from grammar.groups import ALL_SHIPS, group_in, less_those_overruled
from grammar.language import NATION, PIECE, Language
from grammar.lines import Clause, Given, Line, Order, Problem, Reading, Span, Unread
from grammar.messages import ToGM, within_limit
from grammar.names import Match, Names
from grammar.new_names import less_courtesy, may_run_on, slip_in_name
from grammar.problems import excerpt, explain, meant_word, unknown_name
from grammar.slips import Slip
from grammar.words import Word, words_of

if TYPE_CHECKING:
    from grammar.everyday.interpreter import Interpreter

SUBJECTS = frozenset({"SHIP", "ISLAND"})
_BULLET = re.compile(r"\s*(?:\(?\d{1,4}[.):]?(?=\s)|\(?\d{1,4}[.)](?!\d)|\(?[a-z]\)|\[[ xX]?\]|[^\w\s#]+(?=\s))")
_BARE_NUMBER = re.compile(r"\s*\d+\s+\w")
# How many words may stand where a name should, before a line is taken for prose.
_NAME_WORDS = 4
# A line with this many slips is no line of orders, and to explain every one would be slow.
_MOST_SLIPS = 3
# What a phone's owner may end a line with. Any other picture, such as a cross or a shrug, might take the order back.
_CHEER = " \t\ufe0f\u200d✅✔☑👍👌🙏🤞💪🫡🙂😀😃😄😁😊😉😈⚓⛵🚢🌊🏴☠⚔💥🔥💰🏝🎉🏻🏼🏽🏾🏿"


class Reader:
    """A language with the names in play.

    `own` is the ships and forts that take this nation's orders. `vocabulary` is names that are not things on the
    chart, such as classes, and so may be the same as one that is. `sorts` is for everyday words: see `InPlay`.
    """

    def __init__(
        self,
        language: Language,
        names: Names,
        own: Sequence[str],
        vocabulary: Names | None = None,
        sorts: Mapping[str, str] | None = None,
    ) -> None:
        self.language, self.names, self.own, self._sorts = language, names, own, sorts or {}
        self.all_names = (names, vocabulary) if vocabulary else (names,)
        familiar = {"SHIP": [name for name in own if names.kind_of[name] == "SHIP"]}
        self._familiar = Names(familiar | {kind: names.of_kind([kind]) for kind in sorted(names.kinds - {"SHIP"})})
        self._interpreter: Interpreter | None = None
        # The finder reads a line several times, and the app reads the whole sheet again at each keystroke.
        self.read = lru_cache(maxsize=10_000)(self._read)

    def _read(self, text: str) -> Reading:
        """Plain orders come first, so no everyday word can change what they mean."""
        plain = self._plain(text)
        not_a_rivals = self._familiar, *self.all_names[1:]
        runs_on = any(may_run_on(name, not_a_rivals) for each in plain.clauses if (name := each.order.new_name))
        if not (plain.problems or plain.clashes or runs_on):
            return plain
        if plain.problems and text != (bare := text.rstrip(_CHEER)) != text.rstrip():
            return self._read(bare)
        words = list(takewhile(lambda word: word.text != "#", self._with_its_count(text)))
        if self._interpreter is None:
            from grammar.everyday import interpreter, terms  # A sheet of plain orders does without them.

            in_play = terms.InPlay(self.all_names, self._familiar, self.own, self._sorts)
            self._interpreter = interpreter.Interpreter(self.language, in_play, self._plain)
        reading = self._interpreter.reading(text, words, plain)
        return reading if (bare := less_courtesy(text, reading.clauses)) == text else self._read(bare)

    def _with_its_count(self, text: str) -> list[Word]:
        """The words. In `2 more sloops` the number is no bullet, as it is in `2. more sloops` and `2 Swift`."""
        words = self._words(text)
        if _BARE_NUMBER.match(text) and not self._subject_among(self._familiar, words):
            return words_of(text)
        return words

    def _plain(self, text: str) -> Reading:
        everything = self._words(text)
        words = list(takewhile(lambda word: word.text != "#", everything))
        if not words:
            return Reading(spans=_comment(text, everything))
        if group := group_in(words, self._familiar, self.own):
            return replace(self._orders(PIECE, text, words, group.stop, everything, group.name), group=group.members)
        subject = self._subject(words)
        if self.language.begins(NATION, words[0].key) and not self._is_own_line(text, words, subject):
            prose = words[0].key == "say"
            reading = self._orders(NATION, text, everything if prose else words, 0, () if prose else everything)
            if subject is None or not reading.problems or subject.names[0] not in self._familiar.kind_of:
                return reading
        if subject is None:
            return self._stray(text, words)
        return self._orders(PIECE, text, words, subject.stop, everything, subject.names[0])

    def orders(self, lines: Sequence[Line], nation: str) -> list[Given[Order]]:
        """A sheet's lines as typed orders. What cannot be read is among them, as `Unread`."""
        self.names.begin_sheet()
        if self._interpreter:
            self._interpreter.begin_sheet()
        given: list[Given[Order]] = []
        for line in lines:
            reading = self.read(line.text)
            unread = [Clause(Unread(p.slip, p.column), p.start, p.end) for p in reading.problems]
            to_all, members = reading.subject == ALL_SHIPS, reading.group or (reading.subject or "",)
            for each in (*unread, *reading.clauses):
                place = line.text[each.start : each.end], line.number, each.start, each.end
                if each.national or each in unread:
                    # A slip on a line for several ships is told once, under the name of them all.
                    subject = "" if each.national else reading.subject or ""
                    given.append(Given(each.order, nation, subject, *place, plain=each.plain))
                else:
                    given += [Given(each.order, nation, name, *place, to_all, each.plain) for name in members]
        return within_limit(each for each in less_those_overruled(given) if not isinstance(each.order, ToGM))

    def begins_order(self, text: str) -> bool:
        """Whether a line begins with a name or an order's word. To `read` any other is slow, and finds only a fault."""
        words = self._words(text)
        return bool(words) and (self.language.begins(NATION, words[0].key) or self._subject(words) is not None)

    def subject(self, text: str) -> str | None:
        """The ship or island that a line begins with. Its orders are not read."""
        words = self._words(text)
        match = self._subject(words) if words else None
        return match.names[0] if match else None

    def is_prose_order(self, text: str) -> bool:
        """Whether the line is a `say`, which runs to its end."""
        return any(span.role == "text" for span in self.read(text).spans)

    def complete(self, text: str) -> list[str]:
        """What could be typed next, to finish the word or name before the cursor."""
        words = self._words(text)
        if any(word.text == "#" for word in words):
            return []
        starts = [word.start for word in words[-_NAME_WORDS:] if word.text not in ",:;"]
        endings: list[str] = []
        for start in [*starts, len(text)] if text[-1:] in " \t" else starts:
            typed = text[start:].lower()
            options = self._options(text[:start])
            endings += [option[len(typed) :] for option in options if option.lower().startswith(typed)]
        return list(dict.fromkeys(filter(None, endings)))

    def _words(self, text: str) -> list[Word]:
        words = words_of(text)
        bullet = _BULLET.match(text)
        if not bullet:
            return words
        after = [word for word in words if word.start >= bullet.end()]
        # A name may begin like a bullet: `4 Winds`.
        match = self._familiar.spot(words, 0)
        if match is None and not self._familiar.spot(after, 0):
            match = self.names.spot(words, 0)
        if match and match.stop > len(words) - len(after):
            return words
        if match and match.whole and (len(_head(words)) == match.stop or not self.names.spot(after, 0)):
            return words
        return words if after and after[0].key in ("", ":") else after or words

    def _subject(self, words: Sequence[Word]) -> Match | None:
        """A rival's ship is the subject only of a line that cannot be for one of the nation's own."""
        own, other = (self._subject_among(names, words) for names in (self._familiar, self.names))
        if own and other and other.stop > own.stop and not self._begins_order(words[own.stop]):
            return other
        return own or other

    def _is_own_line(self, text: str, words: Sequence[Word], subject: Match | None) -> bool:
        """`Resign:` begins the line of a ship called that."""
        if subject is None or subject.names[0] not in self.own or subject.stop != len(_head(words)):
            return False
        return (
            len(words) == subject.stop + 1 or words[0].key != "say" or self._reads(PIECE, text, words[subject.stop :])
        )

    def _subject_among(self, names: Names, words: Sequence[Word]) -> Match | None:
        match = names.spot(words, 0)
        if match is None and words[0].key == "the":
            match = names.spot(words, 1)
        if match is None or len(match.names) > 1 or self.names.kind_of[match.names[0]] not in SUBJECTS:
            return None
        # In `Dover II: Nn`, all before the colon was meant as the name.
        head = _head(words)
        if head and match.stop < len(head) and not self._begins_order(words[match.stop]):
            return None
        return match

    def _begins_order(self, word: Word) -> bool:
        return bool(Attempt(self.language, self.all_names, PIECE, word.text, [word], 0).spans)

    def _orders(
        self, rule: str, text: str, words: list[Word], start: int, line: Sequence[Word], subject: str | None = None
    ) -> Reading:
        clauses: list[Clause] = []
        problems: list[Problem] = []
        spans = [Span(words[0].start, words[start - 1].end, "subject")] if subject else []
        for part in self._parts(rule, words[start:]):
            if part and len(problems) >= _MOST_SLIPS:
                problems.append(Problem(part[0].start, words[-1].end, part[0].start, Slip("NotTried")))
                break
            if part:
                read, shown, faults = self._part(rule, text, part)
                clauses += read
                spans += shown
                problems += faults
        clauses, problems = self.language.join(text, clauses, problems)
        spans += _comment(text, line)
        return Reading(subject, tuple(clauses), tuple(problems), tuple(spans), bool(clauses or problems))

    def _part(self, rule: str, text: str, words: Sequence[Word]) -> tuple[list[Clause], list[Span], list[Problem]]:
        attempts = self._attempts(rule, text, words)
        spans, problems = [span for attempt in attempts for span in attempt.spans], []
        if attempts and not attempts[-1].orders:
            # A stray word may be part of the order before it, which is then not safe to obey.
            spoiled = 2 if len(attempts) > 1 and not attempts[-1].spans else 1
            problems.append(explain(self.language, self.all_names, text, attempts[-spoiled:]))
            attempts = attempts[:-spoiled]
        clauses = []
        read = (Clause(order, each.spans[0].start, each.spans[-1].end) for each in attempts for order in each.orders)
        for clause in read:
            if clause.order.new_name and (slip := slip_in_name(clause.order.new_name, self.names, self._reads)):
                problems.append(Problem(clause.start, clause.end, clause.start, slip))
            else:
                clauses.append(clause)
        return clauses, spans, problems

    def _parts(self, rule: str, words: Sequence[Word]) -> Iterator[Sequence[Word]]:
        """The stretches between commas that are read apart. A nation's order may hold commas of its own."""
        start = 0
        for at, word in enumerate(words):
            if rule == NATION and words[start].key == "say":
                break
            if word.text in ",;" and at + 1 < len(words):
                after = words[at + 1]
                in_number = at > 0 and words[at - 1].key[-1:].isdecimal() and after.key[:1].isdecimal()
                if self.language.begins(NATION, after.key) if rule == NATION else not in_number:
                    yield words[start:at]
                    start = at + 1
        yield words[start:]

    def _attempts(self, rule: str, text: str, words: Sequence[Word]) -> list[Attempt]:
        """Words are read as a rival's name only if they make no order otherwise."""
        attempts = self._in_a_row(rule, text, words, self._familiar)
        if attempts and not attempts[-1].orders and any(each.passed_a_name for each in attempts):
            return self._in_a_row(rule, text, words, None)
        return attempts

    def _in_a_row(self, rule: str, text: str, words: Sequence[Word], familiar: Names | None) -> list[Attempt]:
        """Orders one after another, up to the first that fails."""
        attempts: list[Attempt] = []
        at = 0
        while at < len(words):
            if words[at].key in SMALL_WORDS and not self.language.begins(rule, words[at].key):
                at += 1
                continue
            launched = attempts and words[at - 1].key == "then" and any(each.launches for each in attempts[-1].orders)
            if launched and not self.language.begins(NATION, words[at].key):
                rule = PIECE
            attempts.append(Attempt(self.language, self.all_names, rule, text, words, at, familiar))
            if not attempts[-1].orders:
                break
            at = attempts[-1].stop
        return attempts

    def _reads(self, rule: str, text: str, words: Sequence[Word]) -> bool:
        attempts = self._attempts(rule, text, next(self._parts(rule, words), ()))
        return bool(attempts) and bool(attempts[-1].orders)

    def _stray(self, text: str, words: list[Word]) -> Reading:
        """A line that begins with neither a known name nor an order: a mistake, or only a greeting."""
        slip, attempted = self._diagnosis(text, words)
        return Reading(problems=(Problem(words[0].start, words[-1].end, words[0].start, slip),), attempted=attempted)

    def _diagnosis(self, text: str, words: list[Word]) -> tuple[Slip, bool]:
        example = self.language.example()
        if self._reads(PIECE, text, words) and not _head(words):
            return Slip("NoShip", fix="Example", example=example), True
        buys = self.language.begins(NATION, "buy") and not self.language.begins(NATION, words[0].key)
        built = next(filter(None, (names.spot(words, 0) for names in self.all_names[1:])), None) if buys else None
        if built and self._reads(NATION, text, [Word("buy", "buy", 0, 0), *words]):
            # A name alone may be a signature, unless she has no ship to write about.
            slip = Slip("NotAnOrder", excerpt(text, words), "Buy", text[words[0].start : words[-1].end][:200])
            return slip, built.whole and (built.stop < len(words) or not self.own)
        starts = range(1, min(len(words), _NAME_WORDS + 2))
        if late := next((at for at in starts if self._reads(NATION, text, words[at:])), 0):
            return Slip("StrayOpening", excerpt(text, words[:late]), "WriteOnly", excerpt(text, words[late:])), True
        meant = meant_word(words[0].key, self.language.words_for(self.language.first[NATION]), 0.6)
        if meant and len(words) > 1 and self._reads(NATION, text, [Word(meant, meant, 0, words[0].end), *words[1:]]):
            return Slip("NotAnOrder", excerpt(text, words[:1]), "MeantWord", meant), True
        order_at = next((at for at in starts if self._reads(PIECE, text, words[at + (words[at].text == ",") :])), 0)
        if order_at and any(word.key in ("and", "all", "&") for word in words[:order_at]):
            return Slip("SeveralShips", fix="LineEach"), True
        match = self.names.spot(words, 0)
        ambiguous = match is not None and len(match.names) > 1
        near = any(self.names.near_miss(text[words[0].start : word.end], self.own, 0.8) for word in words[:_NAME_WORDS])
        attempted = bool(order_at or ambiguous or near)
        if not attempted and not _head(words):
            return Slip("NotAnOrder", excerpt(text, words), "ExampleOrComment", example=example), False
        slip = unknown_name(self.names, SUBJECTS, text, _head(words) or words[: order_at or _NAME_WORDS])
        return slip if slip.fix else replace(slip, fix="Example", example=example), attempted

    def _options(self, text: str) -> list[str]:
        words = self._words(text)
        if not words:
            subjects = (f"{name}: " for name in (*self.own, ALL_SHIPS))
            return [*subjects, *self.language.words_for(self.language.first[NATION])]
        subject = group_in(words, self._familiar, self.own) or self._subject(words)
        rule, rest = (PIECE, words[subject.stop :]) if subject else (NATION, words)
        attempts = self._attempts(rule, text, list(self._parts(rule, rest))[-1])
        if not attempts or (rule == PIECE and words[-1].key in (",", "then")):
            return self.language.words_for(self.language.first[rule])
        if attempts[-1].stop < len(attempts[-1].words):
            return []
        expected = frozenset(attempts[-1].expected)
        return [
            *(name for names in self.all_names for name in names.of_kind(expected)),
            *self.language.words_for(expected),
            *(["then"] if rule == PIECE and "$END" in expected else []),
        ]


def _head(words: Sequence[Word]) -> Sequence[Word]:
    """The words before a colon that comes before any comma."""
    stop = next((at for at, word in enumerate(words) if word.text in ",:"), 0)
    return words[:stop] if words[stop].text == ":" else ()


def _comment(text: str, words: Sequence[Word]) -> tuple[Span, ...]:
    return next(((Span(word.start, len(text), "comment"),) for word in words if word.text == "#"), ())
