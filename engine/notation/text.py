"""Typed, pasted and exported text, reduced to plain lines."""

SIZE_LIMIT = 1_000_000
TOO_LARGE = "The input is larger than the limit of 1 MB."
SEPARATORS = "\t,;"

_LONGEST_QUOTE = 20
_MOST_LISTED = 8
_REPLACEMENTS = (
    # Line ends.
    ("\r\x85\u2028\u2029", "\n"),
    # Spaces of every width, and what spreadsheets put around values.
    ('\v\f"\xa0\u2002\u2003\u2007\u2009\u200a\u202f\u3000', " "),
    # Invisible marks: byte order, zero width, direction, emoji or text style, DOS end of file.
    ("\ufeff\u200b\u200e\u200f\u2060\ufe0e\ufe0f\x1a", ""),
    # What word processors make of a hyphen.
    ("\u2010\u2011\u2013\u2014\u2212", "-"),
)


class NotationError(ValueError):
    """Text that cannot be read. The message is one sentence that names the cause."""


class Line:
    """One line. `spaced` keeps the gaps and separators that `text` and `words` have lost."""

    def __init__(self, number: int, line: str, blanks_above: int) -> None:
        self.number = number
        self.blanks_above = blanks_above
        self.blanks_below = 0
        self.spaced, _, self.comment = line.partition("#")
        self.text = _without(self.spaced, SEPARATORS).strip()
        self.words = self.text.split()


def read_lines(text: str | bytes) -> list[Line]:
    """The lines that are not blank. One that is only a comment has no words."""
    if len(text) > SIZE_LIMIT:
        raise NotationError(TOO_LARGE)
    if not isinstance(text, str):
        text = _decode(text)
    text = _without_colours(text).replace("\r\n", "\n")
    for characters, replacement in _REPLACEMENTS:
        text = _without(text, characters, replacement)
    if "\0" in text:
        number = text[: text.find("\0")].count("\n") + 1
        raise NotationError("The input is not plain text: line %d has a zero byte." % number)
    lines: list[Line] = []
    blanks = 0
    for index, spaced in enumerate((text[:-1] if text.endswith("\n") else text).split("\n")):
        line = Line(index + 1, spaced, blanks)
        if line.words or "#" in spaced:
            lines.append(line)
            blanks = 0
        else:
            blanks += 1
            if lines:
                lines[-1].blanks_below = blanks
    return lines


def whole_number(word: str) -> int:
    """The value of up to ten plain digits, or -1."""
    return int(word) if 0 < len(word) <= 10 and not word.strip("0123456789") else -1


def quote(word: str) -> str:
    """A word from the input, made short and safe enough to show in a message."""
    shown = ""
    for character in word[:_LONGEST_QUOTE]:
        code = ord(character)
        shown += "?" if code < 32 or 127 <= code < 160 or 0xD800 <= code < 0xE000 else character
    return '"%s%s"' % (shown, "..." if len(word) > _LONGEST_QUOTE else "")


def counted(count: int, noun: str) -> str:
    return "%d %s%s" % (count, noun, "" if count == 1 else "s")


def listed(items: list[str]) -> str:
    if len(items) > _MOST_LISTED:
        items = items[: _MOST_LISTED - 1] + ["%d more" % (len(items) - _MOST_LISTED + 1)]
    return items[0] if len(items) == 1 else ", ".join(items[:-1]) + " and " + items[-1]


def _without(text: str, characters: str, replacement: str = " ") -> str:
    for character in characters:
        text = text.replace(character, replacement)
    return text


def _without_colours(text: str) -> str:
    """Drop the codes, such as ESC[1;31m, that a terminal's output keeps when it is saved."""
    parts = text.split("\x1b[")
    for index in range(1, len(parts)):
        rest = parts[index].lstrip("0123456789;")
        parts[index] = rest[1:] if rest.startswith("m") else "\x1b[" + parts[index]
    return "".join(parts)


def _decode(data: bytes) -> str:
    # Windows writes UTF-16 with a byte-order mark. Without one, ASCII leaves every other byte zero.
    if data[:2] == b"\xff\xfe" or (len(data) > 1 and data[0] and not data[1]):
        return _decode_utf16(data, 0)
    if data[:2] == b"\xfe\xff" or (len(data) > 1 and data[1] and not data[0]):
        return _decode_utf16(data, 1)
    try:
        return str(data, "utf-8")
    except UnicodeError:
        # An older Windows encoding. Only a no-break space or a dash means anything here.
        return "".join(["-" if byte in (0x96, 0x97) else _latin(byte) for byte in data])


def _latin(byte: int) -> str:
    return "?" if 0x80 <= byte < 0xA0 else chr(byte)


def _decode_utf16(data: bytes, low: int) -> str:
    """CircuitPython has no such codec. No card needs a surrogate pair, so those become "?"."""
    characters = []
    for index in range(0, len(data) - 1, 2):
        code = data[index + low] | data[index + 1 - low] << 8
        characters.append("?" if 0xD800 <= code < 0xE000 else chr(code))
    return "".join(characters)
