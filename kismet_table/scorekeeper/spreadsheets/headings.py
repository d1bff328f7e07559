"""Finds a sheet's header, and what each column holds."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

from kismet_table.scorekeeper.spreadsheets.cells import BadSheet, SheetRow, letters, number_in
from kismet_table.scorekeeper.spreadsheets.dates import readings_of

ROWS_ABOVE = 50  # of titles and remarks before the first game
SHAPE = "It needs a Date column, and either a column for each person or Player and Total columns."


class Role(Enum):
    """Each with the headings that announce it. Any other heading may be a person's name."""

    DATE = "date dates day when played started datum tag jour fecha día data dato päivä дата 日付 日期 날짜"
    PLAYER = (
        "player players name who person spieler spielerin joueur nom prénom jugador nombre giocatore nome "
        "jogador speler naam spelare namn spiller navn gracz игрок имя 名前 姓名 이름"
    )
    TOTAL = (
        "total totals score points sum result punkte punktzahl summe gesamt ergebnis résultat puntos "
        "puntuación punti punteggio totale pontos punten totaal poäng summa point punkty wynik очки итого "
        "合計 得点 分数 점수"
    )
    GAME = "game no nr n number id round match spiel runde partie partida partita jogo spel spil gra игра"
    OTHER = (
        "winner won wins note notes comment comments remark remarks place where location rank margin year "
        "month time average avg mean best highest lowest kismets bonus sieger gewinner notiz notizen "
        "bemerkung ort jahr schnitt durchschnitt gagnant remarque lieu année moyenne ganador notas año media"
    )


ROLES = {word: role for role in Role for word in role.value.split()}


@dataclass(frozen=True, slots=True)
class Layout:
    """With a `player` column it has a row for each person and game, and otherwise a row for each game."""

    header: SheetRow
    rows: list[SheetRow]
    date: int
    game: int | None
    player: int | None
    totals: list[int]  # one column, or one for each person
    left_out: list[str]  # in words


@lru_cache(maxsize=1024)
def role_of(heading: str) -> Role | None:
    """Every word must be known: "Player name" and "Game no." have roles, and Ann Best is a person."""
    words = re.findall(r"\w+", unicodedata.normalize("NFKC", heading).casefold())
    roles = {ROLES.get(word) for word in words if word not in ("of", "final", "grand")}
    if heading == "#":
        return Role.GAME
    if None in roles:
        return None
    return next((role for role in (Role.DATE, Role.OTHER, *Role) if role in roles), None)


def layout_of(rows: Sequence[SheetRow]) -> Layout:
    header = _header(rows)
    body = [row for row in rows if row.number > header.number and row.texts != header.texts]
    roles = {column: role_of(text) for column, text in header.texts.items()}

    def columns(role: Role) -> list[int]:
        return [column for column in roles if roles[column] is role]

    def texts(column: int) -> list[str]:
        return [row.texts[column] for row in body if column in row.texts]

    def count_dates(column: int) -> int:
        return sum(bool(readings_of(text)) for text in texts(column)[:ROWS_ABOVE])

    used = sorted({column for row in body for column in row.texts})
    date = max(columns(Role.DATE) or used, key=count_dates)
    remarks = {row.number: next(iter(row.texts.values())) for row in body if _is_remark(row, date)}
    body = [row for row in body if row.number not in remarks]
    left_out = [f"row {number} (“{text:.30}”)" for number, text in remarks.items()]
    game = next(iter(columns(Role.GAME)), None)
    if columns(Role.PLAYER) and columns(Role.TOTAL):
        player, total = (_only(header, columns(role)) for role in (Role.PLAYER, Role.TOTAL))
        left_out += [f"row {row.number} (no total)" for row in body if total not in row.texts]
        return Layout(header, body, date, game, player, [total], left_out)

    others = [column for column in used if column != date and texts(column)]
    people = [column for column in others if not roles.get(column) and _holds_totals(texts(column))]
    unknown = [column for column in others if column not in people and not roles.get(column)]
    if not people:
        raise BadSheet(f"Row {header.number} names nobody who has totals. {SHAPE}")
    if len(people) == 1 and unknown:
        raise header.cell(unknown[0]).refused(f"is a heading that is not known. {SHAPE}")
    left_out += [
        f"column {letters(column)} (“{header.cell(column).text:.30}”)"
        for column in others
        if column not in people
    ]
    return Layout(header, body, date, game, None, people, left_out)


def _header(rows: Sequence[SheetRow]) -> SheetRow:
    """The last row of words above the first game; by preference one that says which column is the date."""
    worded = []
    for row in rows[:ROWS_ABOVE]:
        dates = sum(bool(readings_of(text)) for text in row.texts.values())
        if dates and sum(_looks_like_total(text) and not readings_of(text) for text in row.texts.values()):
            break
        is_words = not dates and all(number_in(text) is None for text in row.texts.values())
        if is_words and (len(row.texts) > 1 or 0 not in row.texts):
            worded.append(row)
    headed = [row for row in worded if Role.DATE in map(role_of, row.texts.values())]
    if not worded:
        raise BadSheet(f"That file has no header above its games. {SHAPE}")
    if (header := (headed or worded)[-1]) is rows[-1]:
        raise BadSheet("That file has no games under its header.")
    return header


def _only(header: SheetRow, columns: list[int]) -> int:
    if len(columns) > 1:
        raise header.cell(columns[1]).refused(
            f"and column {letters(columns[0])} could mean the same. Keep one."
        )
    return columns[0]


def _is_remark(row: SheetRow, date: int) -> bool:
    """Units under the header, a line of words, a year as a subtitle, or totals and averages at the foot."""
    label = row.texts.get(date) or row.texts[min(row.texts)]
    if label[0].isalpha() and role_of(label) in (Role.TOTAL, Role.OTHER):
        return True
    if len(row.texts) == 1 and re.fullmatch(r"(19|20)\d\d", label):
        return True
    return not any(map(_looks_like_total, row.texts.values())) and not readings_of(row.cell(date).text)


def _holds_totals(texts: list[str]) -> bool:
    """One total is enough, so that a slip in the others is named. Games counted 1, 2, 3 are no totals."""
    counts = [number_in(text) for text in texts] in ([*range(len(texts))], [*range(1, len(texts) + 1)])
    return any(map(_looks_like_total, texts)) and not counts


@lru_cache(maxsize=2048)
def _looks_like_total(text: str) -> bool:
    return 2 * sum(map(str.isdigit, text)) >= len(text) or number_in(text) is not None
