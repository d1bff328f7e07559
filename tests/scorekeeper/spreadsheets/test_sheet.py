"""Spreadsheets as people save them."""

import random
import re
from contextlib import suppress

import pytest

from kismet_table.scorekeeper.spreadsheets import cells, sheet
from kismet_table.scorekeeper.spreadsheets.cells import BadSheet, CodePage
from kismet_table.scorekeeper.spreadsheets.dates import DateOrder
from kismet_table.scorekeeper.spreadsheets.sheet import read_sheet

WIDE = "date,Ann,Jörg,Cy\n2019-12-26,312,287,\n2020-03-04,199,,340\n"
LONG = "Date,Player,Total\n2019-12-26,Ann,312\n2019-12-26,Jörg,287\n2020-03-04,Ann,199\n2020-03-04,Cy,340\n"
GAMES = [("2019-12-26", {"Ann": 312, "Jörg": 287}), ("2020-03-04", {"Ann": 199, "Cy": 340})]


def games_in(file, *options):
    papers = read_sheet(file.encode() if isinstance(file, str) else file, *options).games
    return [(paper.started, {seat.name: seat.total for seat in paper.players}) for _, paper in papers]


def refusal(file, *options):
    with pytest.raises(BadSheet) as refused:
        games_in(file, *options)
    return refused.value


def each_line(text, change):
    return "".join(f"{change(number, line)}\n" for number, line in enumerate(text.splitlines()))


HABITS = {
    "as it is": lambda text: text,
    "with a byte order mark": lambda text: text.encode("utf-8-sig"),
    "from a Western Windows": lambda text: text.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
    "as Unicode text": lambda text: text.replace(",", "\t").encode("utf-16"),
    "from an old Mac": lambda text: text.replace("\n", "\r"),
    "with accents apart": lambda text: text.replace("ö", "o\u0308"),
    "under a title": lambda text: f"Kismet at Oma's, 2019, and later\nExported,2024-01-31\nRows,2\n\n{text}",
    "under group names": lambda text: f",Us,Them\n{text}",
    "with units": lambda text: text.replace("\n", "\nyyyy-mm-dd,,pts\n", 1),
    "with empty rows": lambda text: text.replace("\n", "\n,,,\n \n"),
    "with spaces": lambda text: text.replace(",", " , "),
    "in quotes": lambda text: each_line(text, lambda _, line: '"' + line.replace(",", '","') + '"'),
    "backwards": lambda text: each_line(text, lambda _, line: ",".join(line.split(",")[::-1])),
    "with notes": lambda text: each_line(text, lambda n, line: f"{line},{'at the lake' if n else 'Wo?'}"),
    "with rows counted": lambda text: each_line(text, lambda n, line: f"{n - 1 if n else ''},{line}"),
    "with decimal commas": lambda text: text.replace(",", ";").replace("312", "312,0"),
    "with averages at the foot": lambda text: f"{text}Average,255.5,287\n",
    "with the header again": lambda text: text + text.splitlines()[0],
    "with rows numbered": lambda text: each_line(text, lambda n, line: f"{n + 100 if n else 'ID'},{line}"),
    "with a column of counts": lambda text: each_line(text, lambda n, line: f"{line},{2 if n else 'Pöytä'}"),
    "with units in the header": lambda text: text.replace("Total", "Total (pts)").replace(
        "Cy\n", "Cy (points)\n"
    ),
    "with a hint for Excel": lambda text: f"sep=;\n{text.replace(',', ';')}",
    "with dates written two ways": lambda text: text.replace("2019-12-26", "26.12.2019", 1),
    "pasted with unseen marks": lambda text: text.replace(",", "\u200b,\u200e"),
    "under other words": lambda text: text.replace("Total", "Endstand").replace(
        "Ann,Jörg,Cy", "Ann's score,Jörg score,Total Cy"
    ),
    "in German": lambda text: text.replace("date", "DATUM").replace(
        "Date,Player,Total", "Tag,Spieler,Punkte"
    ),
}


@pytest.mark.parametrize("text", [WIDE, LONG], ids=["wide", "long"])
@pytest.mark.parametrize("habit", HABITS)
def test_a_sheet_is_read_however_it_was_saved(text, habit):
    assert games_in(HABITS[habit](text)) == GAMES


@pytest.mark.parametrize("dash", ["-", "--", "\N{EN DASH}", "\N{EM DASH}"])
def test_a_dash_is_someone_who_did_not_play(dash):
    text = WIDE.replace(",\n", f",{dash}\n").replace(",,", f",{dash},")
    assert games_in(text.encode("cp1252")) == games_in(f"{LONG}2020-03-04,Jörg,{dash}\n") == GAMES


@pytest.mark.parametrize(
    ("christmas", "march"),
    [
        ("26.12.2019", "4.3.2020"),
        ("26/12/19", "04/03/20"),
        ("12/26/2019 8:15 PM", "3/4/2020 9:00 PM"),
        ("2019/12/26", "2020/3/4"),
        ("26-Dec-19", "4-Mar-20"),
        ("Thursday, December 26th, 2019", "Wed 4 March 2020"),
        ("Do., 26. Dezember 2019", "4. März 2020"),
        ("26 déc. 2019", "mer. 4 mars 2020"),
        ("26 de diciembre de 2019", "4 mar 2020"),
        ("26 декабря 2019 г.", "4 марта 2020"),  # noqa: RUF001
        ("2019年12月26日", "2020年3月4日"),
        ("Dec 26, 2019 8:15 p.m.", "2020. március 4."),
        ("٢٦/١٢/٢٠١٩", "٤/٣/٢٠٢٠"),
        ("43825", "43894.5"),
        ("20191226", "2020-03-04 19:30:00"),
    ],
)
def test_dates_are_read_as_their_country_writes_them(christmas, march):
    assert games_in(WIDE.replace("2019-12-26", f'"{christmas}"').replace("2020-03-04", f'"{march}"')) == GAMES


def test_dates_that_read_two_ways_wait_for_the_user_to_say_which():
    text = "Date,Ann\n01/01/2019,300\n03/04/2019,312\n"
    refused = refusal(text)
    assert "A3 (“03/04/2019”) could be 3 April 2019 or 4 March 2019" in str(refused)
    assert refused.asks == "dates"
    assert games_in(text, DateOrder.DAY_FIRST)[1][0] == "2019-04-03"
    assert games_in(text, DateOrder.MONTH_FIRST)[1][0] == "2019-03-04"
    assert refusal("Date,Ann\n19-12-26,312\n").asks == "dates"
    assert games_in("Date,Ann\n19-12-26,312\n", DateOrder.YEAR_FIRST)[0][0] == "2019-12-26"
    assert games_in(WIDE, DateOrder.DAY_FIRST) == GAMES


@pytest.mark.parametrize(
    ("text", "named"),
    [
        *(
            (WIDE.replace("199", bad), f"B3 (“{bad}”)")
            for bad in ("19o", "1990", "0", "-5", "199.5", "#REF!")
        ),
        *(
            (WIDE.replace("2019-12-26", bad), f"A2 (“{bad}”)")
            for bad in ("31.02.2019", "Christmas", "Dec 2019", "1o/12/2019", "2191-12-26", "1019-12-26")
        ),
        (WIDE.replace("2020-03-04", ""), "A3 (empty)"),
        ("Date,Ann\n26/12/2019,312\n12/27/2019,300\n", "A3 (“12/27/2019”)"),
        (WIDE.replace("Cy", "ANN"), "D1 (“ANN”)"),
        (WIDE.replace("Cy", ""), "D1 (empty)"),
        (WIDE.replace("340", "34o"), "D3 (“34o”)"),
        (LONG.replace("Cy", "C" * 41), "B5"),
        (LONG.replace("Cy", ""), "B5 (empty)"),
        (LONG.replace("Ann,199", "Ann.,199"), "B4 (“Ann.”) may be the same person as “Ann”"),
        (LONG + "2020-03-04,Ann,250\n", "B6 (“Ann”) has played already"),
        (LONG.replace("Player,Total", "Pelaaja,Pisteet"), "B1 (“Pelaaja”)"),
        ("Date,Player 1,Score 1,Player 2,Score 2\n2019-12-26,Ann,312,Bo,287", "C1 (“Score 1”)"),
        ("Date,Ann,Bo,Team total\n2019-12-26,312,287,599", "D1 (“Team total”)"),
        ("Date,Player,Upper,Lower\n2019-12-26,Ann,112,200", "D1 (“Lower”) and column C"),
        (f"{WIDE}date,Cy,Ann,Di\n2021-01-01,300,200,", "B4 (“Cy”) is not a total"),
        (WIDE.replace("287,", '287,,"at the lake'), "row 2 never ends"),
        ("Name,2019-12-26,2019-12-27\nAnn,312,250\nBo,287,301", "no header"),
        ("Date,Game,Name,Score\n2019-12-26,,Ann,312\n2019-12-26,1,Bo,287", "B2 (empty)"),
        ("Date,Game,Name,Score\n2019-12-26,1,Ann,312\n2019-12-26,l,Bo,287", "B3 (“l”)"),
        ("Date,Winner,Winning score,Loser,Losing score\n2019-12-26,Ann,312,Bo,287", "B1 (“Winner”)"),
        ("Date,A,B,C,D,E,F,G,H,I\n2019-12-26" + ",300" * 9, "A2"),
        ("", "no header"),
        ("2019-12-26,312,287\n", "no header"),
        ("Date,Ann,Bo\n", "no games"),
        (b"PK\x03\x04 an .xlsx", "save or export it as CSV"),
        ('Date,Ann\n"' + "x" * 200_000, "quotation mark"),
    ],
    ids=lambda value: repr(value)[-24:],
)
def test_what_is_wrong_is_named(text, named):
    assert named in str(refusal(text))


@pytest.mark.parametrize(
    "rows",
    [
        "Date,Name,Score 2019-12-26,Ann,312 2019-12-26,Bo,287 2019-12-26,Bo,301 2019-12-26,Ann,250",
        "Date,Name,Score 2019-12-26,Ann,312 2019-12-26,Ann,250 2019-12-26,Bo,287 2019-12-26,Bo,301",
        "Date,Game,Name,Score 2019-12-26,1,Ann,312 ,,Bo,287 ,2,Ann,250 ,,Bo,301",
        "Game,Date,Ann,Bo,Total,Winner 7,2019-12-26,312,287,599,Ann 9,2019-12-26,250,301,551,Bo",
    ],
)
def test_two_games_on_one_day_stay_apart(rows):
    totals = [totals for _, totals in games_in(rows.replace(" ", "\n"))]
    assert totals == [{"Ann": 312, "Bo": 287}, {"Ann": 250, "Bo": 301}]


def test_an_initial_or_a_month_is_a_name():
    assert games_in("Date,N,May,Di\n2019-12-26,312,287,-") == [("2019-12-26", {"N": 312, "May": 287})]


def test_what_is_left_out_is_said():
    text = "Date,Ann,Bo,Weather\n2019-12-26,312,287,snow\n2019-12-27,-,-\nTotal,312,287\n"
    assert read_sheet(text.encode()).left_out == [
        "row 4 (“Total”)",
        "column D (“Weather”)",
        "1 game with no totals",
    ]
    assert read_sheet(LONG.replace("287", "").encode()).left_out == ["row 3 (no total)"]


@pytest.mark.parametrize(
    ("name", "code_page"),
    [
        ("Søren O\u2019Hélène", None),
        ("Jiří", "cp1250"),
        ("Мама", "cp1251"),
        ("Саша", "cp1251"),
        ("花子", "cp932"),
        ("Zoë", "mac_roman"),
    ],
)
def test_names_come_whole_from_the_encoding_that_they_are_in(name, code_page):
    text = f"Date;{name}\r\n26.12.2019;312\r\n"
    chosen = code_page and CodePage(code_page)
    assert games_in(text.encode(code_page or "cp1252"), None, chosen) == games_in(text, None, chosen)
    assert games_in(text) == [("2019-12-26", {name: 312})]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Саша", "cp1251"), ("Jörg", "mac_roman"), ("Jörg", "cp850"), ("Łukasz", "cp1250"), ("דנה", "cp1255")],
)
def test_letters_that_are_not_western_raise_the_question_of_the_encoding(name, encoding):
    assert refusal(f"Date;Ann;{name}\r\n26.12.2019;312;287\r\n".encode(encoding)).asks == "encoding"


@pytest.mark.parametrize(
    ("module", "limit"),
    [(cells, "MOST_BYTES"), (cells, "MOST_ROWS"), (cells, "MOST_COLUMNS"), (sheet, "MOST_GAMES")],
)
def test_a_file_past_a_limit_is_refused(monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 1)
    assert "over the limit" in str(refusal(WIDE))


def test_a_jumbled_sheet_is_read_or_refused_and_never_crashes():
    rng = random.Random(1)
    ours = "game,started,over,player,total,rules,kismets\n1,2019-12-26T20:00:00+00:00,1,Ann,312,joker,1\n"
    scraps = [
        *',;"\n-0',
        "",
        "Total",
        "Game",
        "Name",
        "Date",
        "Dec",
        "1e99",
        "9" * 30,
        "0001-01-01T00:00+05:00",
    ]
    read = 0
    for _ in range(1500):
        pieces = re.split("([,\n])", rng.choice([WIDE, LONG, ours]))
        for _ in range(rng.randint(1, 5)):
            pieces[rng.randrange(len(pieces))] = rng.choice(scraps + pieces)
        with suppress(BadSheet):
            read += bool(games_in("".join(pieces)))
    assert read > 50
