"""This module says what a line of a typed position is: a label, a setting that we do not have, or a mere title."""

import re
from typing import NamedTuple

from kingsley.formats.card_spelling import cards_in, with_french_suits, with_suit_letters
from kingsley.formats.spelling import names_game, names_rules, names_rules_unasked
from kingsley.game.cards import ACE, KING, QUEEN
from kingsley.game.errors import InputError
from kingsley.game.language import tr
from kingsley.game.moves import PileKind
from kingsley.game.rules import Game, RankSequence, is_rising
from kingsley.game.validation import describe_sequence
from kingsley.game.words import listed, quoted, unaccented, with_colon

GAME, RULES, PACK = "game", "rules", "pack"
_NOUNS = {  # In English and French. The kinds of pile go by their initials, as in moves.
    GAME: "game jeu",
    RULES: "rule rule_set regle regles_du_jeu",
    PACK: "pack shuffled_pack paquet",
    "f": "foundation found fnd home f fondation",
    "r": "reserve res r",
    "t": "tableau tableaux tab cell free_cell column col t case colonne",
    "w": "waste discard w defausse rebut ecart",
    "s": "stock talon deck s pioche",
}
_KIND_OF_NOUN = {noun.replace("_", ""): kind for kind, nouns in _NOUNS.items() for noun in nouns.split()}
_PLACES = {"first": 1, "left": 1, "second": 2, "middle": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6}
_PLACES |= {"premiere": 1, "gauche": 1, "deuxieme": 2, "seconde": 2, "milieu": 2, "troisieme": 3, "quatrieme": 4}
_LAST = ("right", "droite")
_BASES = {"ace": ACE, "two": 2, "deuce": 2, "six": 6, "sixe": 6, "seven": 7, "queen": QUEEN, "king": KING}
_FRENCH_BASES = {"as": ACE, "deux": 2, "sept": 7, "dame": QUEEN, "roi": KING}
_ALL_BASES = _BASES | _FRENCH_BASES
_DIRECTIONS = dict.fromkeys(("up", "rising", "ascending", "montante", "ascendante", "croissante"), "up")
_DIRECTIONS |= dict.fromkeys(("down", "falling", "descending", "descendante", "decroissante"), "down")

_SETTINGS = r"draw|redeals?|pass(es)?|turn|deal \w+ cards?|decks|suits|auto\w*( \w+){0,2}|mode|variant|variation|undo"
_REMARKS = r"title|name|date|day|time|notes?|comment|player|author|by|from|source|seed|id|deal|game[ #]*(\d+|number)"
_REMARKS += r"|titre|nom|jour|heure|remarque|joueur|joueuse|auteur|graine|partie"

_GAP = r"[ _.*()-]{0,9}"
# "AS" and "roi" could be the first card, unless "des" comes before them or a colon after.
_FRENCH_BASE = "(?<=des[ ])(?:{0})|(?:{0})(?=s?:)".format("|".join(_FRENCH_BASES))
_WHICH = "|".join([*_PLACES, *_LAST, *_BASES, *_DIRECTIONS, _FRENCH_BASE])
_NOUN = "|".join(noun.replace("_", _GAP) for noun in sorted(" ".join(_NOUNS.values()).split(), key=len, reverse=True))
_LABEL = re.compile(
    rf"""[\W_]*+(?:(?:la|les?)[ ])?
    (?:(?P<before>{_WHICH})s?{_GAP})?
    (?P<noun>{_NOUN})?s?
    (?:{_GAP}(?:pile|card)s?)?
    (?:(?<!game)(?<!rules)(?<!jeu)(?<!regles)(?:[ _.#(]{{0,9}}|-)(?:(?:des?|du)[ ]|n[o°]?[ ]?(?=\d))?
        (?:(?P<number>\d\d?)(?!\w)|(?P<after>{_WHICH}|[abc](?=:))s?(?![ ](?:of|de)[ ])))?
    (?![^\W_])[*_`'")\]]*+
    (?:[ ]*+(?P<mark>=>|->|[:=→,;\t|]))?""",
    re.IGNORECASE | re.VERBOSE,
)
_SETTING = re.compile(rf"\W*+(?:(?:{_SETTINGS})\b\W*+\w+( cards?)?|\w+([ _-]\w+)? ?[:=] *+[^\s:]++)\W*", re.IGNORECASE)
_REMARK = re.compile(rf"\W*+(?:{_REMARKS}) ?[:=]|\W*+https?:", re.IGNORECASE)
_FRENCH_SETTING = re.compile("jeu|regle", re.IGNORECASE)
_TABLE_ROW = re.compile(r"\s*+\|(.*)\|\s*")


class Label(NamedTuple):
    kind: str
    which: int | str | None  # A pile's number, or a word that picks some of its kind.
    spelling: str
    mark: str  # What parts it from the rest of its line, if anything.


def labelled(text: str) -> tuple[Label | None, str]:
    """Return a line's label, and the rest of it."""
    if row := _TABLE_ROW.fullmatch(text):
        text = row[1]
    head, colon, rest = text.partition(":")
    if colon:  # Then all that comes before it is the label, however it is decorated.
        match = _LABEL.fullmatch(re.sub(r"[\W_]+", " ", unaccented(head)).strip() + colon)
        rest = rest.removeprefix("**") if head.count("**") == 1 else rest
    elif match := _LABEL.match(unaccented(text)):
        rest = text[match.end() :]
    if not (match and (label := _label(match))):
        return None, text
    if unaccented(head).strip() == label.spelling:  # A message should quote it with its accents.
        label = label._replace(spelling=head.strip())
    return label, rest


def _label(match: re.Match[str]) -> Label | None:
    noun = re.sub(r"[\W_]", "", match["noun"] or "").lower()
    word = (match["before"] or match["after"] or "").lower()
    number = match["number"]
    mark = match["mark"] or ""
    kind = _KIND_OF_NOUN.get(noun) or ("f" if word in _ALL_BASES or word in _DIRECTIONS else None)
    # A single letter, or a rank's name, could also begin a line of cards.
    is_sure = len(noun) > 1 or mark in (":", "=") or (noun in ("f", "r", "t") and f"{noun}{number}" in match[0].lower())
    if not (kind and is_sure) or (word and number):
        return None
    which = int(number) if number else "abc".index(word) + 1 if len(word) == 1 else _PLACES.get(word, word or None)
    return Label(kind, which, match[0].strip().removesuffix(mark).strip(), mark)


def opening_label(text: str) -> tuple[Label | None, str]:
    """Do as `labelled` does, for a line above the first pile.

    There a title has no label, and a bare name has that of its kind.
    """
    label, rest = labelled(text)
    if label is None:
        kind = GAME if names_game(text) else RULES if names_rules_unasked(text) else None
        return (Label(kind, None, text.strip(), ""), text) if kind else (None, text)
    first_words = re.findall(r"[\w?]+", with_suit_letters(with_french_suits(rest)))[:1]
    if not label.mark and _FRENCH_SETTING.search(label.spelling):  # As in "Jeu de patience".
        is_title = not (names_game(rest) or names_rules(rest))
    elif label.kind == GAME:
        is_title = label.which is not None or (not label.mark and bool(re.search(r"\d", rest)))
    else:
        is_title = not label.mark and label.kind != RULES and not all(map(cards_in, first_words))
    return (None, text) if is_title else (label, rest)


def check_title(text: str) -> None:
    """Only a line that cannot change the game may be passed over."""
    value = text.rpartition(":")[2]
    words = re.findall(r"[^\s,;|\"]+", with_suit_letters(value))
    if names_rules_unasked(value) or (len(words) > 1 and all(len(cards_in(word)) == 1 for word in words)):
        raise unlabelled(text)
    if _SETTING.fullmatch(text) and not _REMARK.match(text):
        raise InputError(
            tr(
                "{text} looks like a setting, and the only settings are Game and Rules. If it is just a remark, put "
                "'#' before it",
                text=quoted(text.strip()),
            )
        )


def unlabelled(text: str) -> InputError:
    label, colon, _ = text.partition(":")
    flaw = tr("unknown label {label}", label=quoted(label.strip())) if colon else tr("cards without a label")
    labels = tr(
        "the labels are Game, Rules, Foundations, Reserve 1, Reserve 2 and so on, Tableau, Waste and Stock, or Pack"
    )
    return InputError(with_colon(flaw, labels))


def piles_meant(label: Label, game: Game, count: int) -> range:
    """Return which of the `count` piles of its kind a label stands for, counted from 0."""
    which = count if label.which in _LAST else label.which
    if which is None:
        return range(count)
    if isinstance(which, int):
        if not 1 <= which <= count:
            raise InputError(tr("{game} has only {piles}", game=game.title, piles=PileKind(label.kind).amount(count)))
        return range(which - 1, which)
    sequences = [each for each in game.sequences if label.kind == "f" and _is_called(each, which)]
    if len(sequences) != 1:
        choices = listed(map(describe_sequence, sequences or game.sequences), "or")
        raise InputError(
            tr(
                "{spelling} must name one kind of foundation by its first rank: {choices}",
                spelling=quoted(label.spelling),
                choices=choices,
            )
        )
    first = game.foundations.index(sequences[0])
    return range(first, first + count // len(game.sequences))


def _is_called(sequence: RankSequence, word: str) -> bool:
    return _ALL_BASES.get(word) == sequence[0] or _DIRECTIONS.get(word) == ("up" if is_rising(sequence) else "down")
