"""What sketches and loggers print around a tray line, and how it comes off."""

import re

PADDING = b"\x00\x02\x03 \t"  # a C string's end, and the bytes that open and close a frame
# What a terminal would obey and not show, by the grammar of ECMA-48.
ESCAPE = re.compile(
    rb"""\x1b (
        \[ [0-?]* [ -/]* [@-~]                     # a color, or a move of the cursor
      | [\]PX^_] [^\x07\x1b]* (\x07 | \x1b\\)      # a string, such as the window's title
      | (?![\[\]PX^_]) [ -/]* [0-~]                # any other, such as a reset
    )""",
    re.VERBOSE,
)
BRACKETS = {"[": "]", "(": ")", "{": "}", "<": ">", '"': '"', "'": "'"}
SEPARATORS = ",;|"

TIME = r"(\d{4}-\d\d-\d\d[ t])?\d+([:.,]\d+)*z?"
# Only these shapes: any words at all before DICE would let in "last dice" and "bad roll".
LOGGER = re.compile(
    rf"""
    (\[\ *{TIME}(\ ?m?s)?\]\ * | (?=\S{{3}}){TIME}(:\ +|\ ->\ |\ -\ |\ ))?
    (
        (?P<level>
            [iewdv]\ \({TIME}\)                                     # ESP-IDF
          | \[[iewdv]\] | <(inf|err|wrn|dbg)>                       # ESP32's Arduino core, ESPHome, Zephyr
          | \[?(info|error|warn|warning|debug|trace)\b(\ *\])?
        )
        (\[[\w.]+(:\d+)?\])? (:|\ -)? \ *
    )?
    """,
    re.VERBOSE | re.ASCII,
)
SOURCE = re.compile(r"(\w+(\(\))?:|\[\w+\]) *", re.ASCII)  # the tag or function that a logger names


def as_text(line: bytes) -> str | None:
    """In lower case, without escape codes and padding. None if what is left is not text."""
    try:
        text = ESCAPE.sub(b"", line).strip(PADDING).decode("utf-8-sig").replace("\t", " ")
    except UnicodeDecodeError:
        return None
    return text.strip().lower() if text.isprintable() else None


def logged_messages(text: str) -> list[str]:
    """What a logger may have been given to print: a first word with a colon may be its own or the message's.

    Empty for a line of no logger, and for warnings and debugging, which tell of dice that did not count.
    """
    prefix = LOGGER.match(text)
    if not prefix or not prefix.end() or not (prefix["level"] or "i").lstrip("[<").startswith("i"):
        return []
    message = text[prefix.end() :]
    source = SOURCE.match(message) if prefix["level"] else None
    return [message, message[source.end() :]] if source else [message]


def unwrapped(text: str) -> str:
    """Without the separators at its ends, and the brackets or quotes around the whole of it."""
    text = text.strip(f" {SEPARATORS}")
    closing = BRACKETS.get(text[:1])
    if closing and len(text) > 1 and text.find(closing, 1) == len(text) - 1:
        return unwrapped(text[1:-1])
    return text
