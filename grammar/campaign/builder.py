"""Lark's parse of an order, made into a typed one."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from lark import Token, Transformer, Tree

from grammar.campaign import orders
from grammar.campaign.courses import POINTS, legs_of
from grammar.campaign.joins import join
from grammar.campaign.orders import BuildFort, Course, Fire, Goods, Leg, Offer, SailTo, Say
from grammar.language import Language
from grammar.messages import ToGM
from grammar.slips import MOST_BOUGHT, Fix, SlipError
from grammar.words import QUOTES

_SPELLED = {word.replace("-", ""): point for point, word in POINTS.items()}
_ADVICE: dict[str, Fix] = dict.fromkeys(_SPELLED, "LegLength")

# A term of a deal: give or ask, a field of Goods, and how much or which.
Term = tuple[str, str, Any]


@cache
def language() -> Language:
    return Language("campaign", _Builder(), _ADVICE, join, aimed=("target", "fire", "attack", "board", "hunt", "steal"))


class _Builder(Transformer[Token, Any]):
    """Only rules that need more than their children put in order have a method."""

    def __default__(self, data: str, children: list[Any], meta: Any) -> Any:
        order = getattr(orders, data.title().replace("_", ""), None)
        if order is None or data.startswith("_"):
            return Tree(data, children)
        return order(*(str(child) if isinstance(child, Token) else child for child in children))

    def _word(self, children: Sequence[Token]) -> str:
        return "".join(children)

    length = point = side = trade = _word

    def home(self, children: Sequence[Token]) -> None:
        return None

    everyone = home

    def say(self, children: Sequence[Token | None]) -> list[Say]:
        *readers, text = children
        return [Say(str(nation) if nation else None, str(text)) for nation in dict.fromkeys(readers)]

    def say_to_gm(self, children: Sequence[Token]) -> ToGM:
        return ToGM(str(children[0]))

    def course(self, parts: Sequence[Course]) -> Course:
        return Course(tuple(leg for part in parts for leg in part.legs), any(part.spelled for part in parts))

    def compass(self, children: Sequence[Token]) -> Course:
        return Course(legs_of(children[0]))

    def spelled(self, children: Sequence[str]) -> Course:
        length, typed = children
        point = _SPELLED.get(typed, typed.lower())
        if point not in POINTS:
            raise SlipError("BadPoint", typed)
        return Course((Leg(point, length == "long"),), True)

    def spot(self, children: Sequence[Token]) -> tuple[float, float]:
        return float(children[0]), float(children[1])

    def sail_to(self, children: Sequence[Any]) -> SailTo:
        return SailTo(_place(children[0]))

    def steer(self, children: Sequence[str]) -> orders.Steer:
        return orders.Steer(_SPELLED[children[0]])

    def explore(self, children: Sequence[Token | None]) -> SailTo | orders.Explore:
        return SailTo(str(children[0]), True) if children[0] else orders.Explore()

    def raid(self, children: Sequence[Token | None]) -> orders.RaidPort | orders.Raid:
        return orders.RaidPort(str(children[0])) if children[0] else orders.Raid()

    def patrol(self, children: Sequence[Any]) -> orders.Patrol:
        return orders.Patrol(tuple(map(_place, children)))

    def always_fire(self, children: Sequence[Fire]) -> orders.AlwaysFire:
        return orders.AlwaysFire(children[0].when)

    def always_retreat(self, children: Sequence[Token]) -> orders.AlwaysRetreat:
        return orders.AlwaysRetreat(*map(_whole, children))

    def crew(self, trades: Sequence[str]) -> tuple[str, ...]:
        return tuple(trades)

    def buy(self, children: Sequence[Any]) -> list[orders.Buy]:
        number, ship_class, crew, label, more_crew = children
        count = 1 if number is None else _whole(number)
        if not 1 <= count <= MOST_BOUGHT:
            raise SlipError("ShipCount")
        names = [None] * count if label is None else label.split(" and ") if count > 1 else [str(label)]
        names = [name and name.strip(QUOTES) for name in names]
        if len(names) != count:
            raise SlipError("NameCount")
        return [orders.Buy(str(ship_class), name, crew + (more_crew or ())) for name in names]

    def fire(self, words: Sequence[Token]) -> Fire:
        return Fire("hold" if words[0] == "hold" else "return" if words[0] == "return" else "will")

    def fortify(self, children: Sequence[Token]) -> BuildFort:
        return BuildFort()

    def truce(self, children: Sequence[Token]) -> Term:
        if _whole(children[0]) == 0:
            raise SlipError("ZeroTruce")
        return "", "truce", _whole(children[0])

    def gold(self, children: Sequence[str]) -> Term:
        return children[0], "gold", _whole(children[1])

    def tribute(self, children: Sequence[str]) -> Term:
        return children[0], "tribute", _whole(children[1])

    def prisoner(self, children: Sequence[str]) -> Term:
        return children[0], "prisoners", children[1]

    def derelict(self, children: Sequence[str]) -> Term:
        return children[0], "ships", str(children[1])

    def island(self, children: Sequence[str]) -> Term:
        return children[0], "islands", str(children[1])

    def alliance(self, children: Sequence[str]) -> Term:
        return "", "alliance", True

    def offer(self, children: Sequence[Any]) -> Offer:
        nation, *terms = children
        truces = [turns for _, kind, turns in terms if kind == "truce"]
        if len(truces) > 1:
            raise SlipError("SecondTruce")
        alliance = any(kind == "alliance" for _, kind, _ in terms)
        return Offer(str(nation), sum(truces), _goods("give", terms), _goods("ask", terms), alliance)


def _place(place: orders.Place) -> orders.Place:
    return str(place) if isinstance(place, Token) else place


def _goods(side: str, terms: Sequence[Term]) -> Goods:
    def each(field: str) -> list[Any]:
        return sorted(value for whose, kind, value in terms if (whose, kind) == (side, field))

    ships, islands = (tuple(dict.fromkeys(each(field))) for field in ("ships", "islands"))
    return Goods(sum(each("gold")), sum(each("tribute")), tuple(each("prisoners")), ships, islands)


def _whole(number: str) -> int:
    if not number.isdecimal():
        raise SlipError("Fraction", number)
    return int(number)
