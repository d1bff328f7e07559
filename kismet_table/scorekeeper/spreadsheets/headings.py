"""What a column's heading says of it, in the languages that families are likely to write."""

import re
import unicodedata
from enum import Enum
from functools import lru_cache


class ColumnRole(Enum):
    """Each with the words that announce it. Of a heading with several, the first here counts."""

    DATE = (
        "date dates day when played started timestamp datum tag jour fecha día data dato päivä дата "
        "日付 日期 날짜"
    )
    OTHER = (
        "winner winners winning won wins loser note notes comment comments remark remarks place where"
        " location rank margin difference year season month week time minutes duration average avg "
        "mean best high highest low lowest kismets bonus sieger gewinner notiz notizen bemerkung ort "
        "jahr schnitt durchschnitt gagnant remarque lieu année moyenne ganador notas año media"
    )
    PLAYER = (
        "player players name who person spieler spielerin joueur nom prénom jugador nombre giocatore nome "
        "jogador speler naam spelare namn spiller navn gracz игрок имя 名前 姓名 이름"
    )
    TOTAL = (
        "total totals score scores points pts sum result punkte punktzahl summe gesamt ergebnis "
        "résultat puntos puntuación punti punteggio totale pontos punten totaal poäng summa point "
        "punkty wynik очки итого 合計 得点 分数 점수"
    )
    GAME = "game games round match spiel runde partie partida partita jogo spel spil gra игра"
    NUMBER = "no nr n° number id index row #"  # of the game, or only of the row


ROLES = {word: role for role in ColumnRole for word in role.value.split()}
WORD = re.compile(r"n°|#|[^\W_]+")
FILLERS = ("of", "final", "grand", "first")
UNIT = re.compile(r"\s*[(\[].*[)\]]$")


@lru_cache(maxsize=1024)
def role_of(heading: str) -> ColumnRole | None:
    """Every word must be known: "Player name" and "Game no." have roles, and Ann Best is a person."""
    roles = {ROLES.get(word) for word in _words(UNIT.sub("", heading)) if word not in FILLERS}
    return None if None in roles else next((role for role in ColumnRole if role in roles), None)


def owner_of(heading: str) -> str:
    """The name in "Ann's total" or "Ann (points)". A heading that says no more than a name is that name."""
    owner = " ".join(
        part for part in heading.split() if ROLES.get("".join(_words(part))) is not ColumnRole.TOTAL
    )
    if len(owner.split()) == len(heading.split()):
        return heading
    return re.sub("['\N{RIGHT SINGLE QUOTATION MARK}]s$", "", owner.strip("()[]:- "))


def _words(text: str) -> list[str]:
    return WORD.findall(unicodedata.normalize("NFKC", text).casefold())
