"""C and C++ text as tokens, with just enough syntax to find statements and conditions."""

import re
from bisect import bisect_left
from dataclasses import dataclass

GAP = r"(?:\s|\\\n|/\*.*?\*/|//[^\n]*)*"
STRING = r'"(?:\\.|[^"\\\n])*"' + r"|'(?:\\.|[^'\\\n])*'"
DIRECTIVE = rf"\#(?:\\\r?\n|/\*.*?\*/|{STRING}|[^\n])*"
TOKEN = re.compile(rf"(\A|{DIRECTIVE}|{STRING}|\w+|->|::|\+\+|--|<<=|>>=|[=!<>]=|.)({GAP})", re.S)
CLOSERS = {"(": ")", "{": "}"}
COMPOUND = {"if", "for", "while", "do", "switch", "try"}


@dataclass(frozen=True)
class Token:
    text: str
    gap: str  # the space and comments after it
    line: int


class Tokens:
    """A whole preprocessor directive is one token, and the first token is empty."""

    def __init__(self, source: str) -> None:
        self.all: list[Token] = []
        line = 1
        for text, gap in TOKEN.findall(source):
            self.all.append(Token(text, gap, line))
            line += (text + gap).count("\n")

    def __getitem__(self, index: int) -> str:
        return self.all[index].text if 0 <= index < len(self.all) else ""

    def on(self, lines: range) -> range:
        return range(*(bisect_left(self.all, line, key=lambda token: token.line)
                       for line in (lines.start, lines.stop)))

    def group(self, start: int) -> range | None:
        """From a bracket to its partner, unless a directive may upset the count."""
        depth = 0
        for index in range(start, len(self.all)):
            if self[index].startswith("#"):
                break
            depth += (self[index] == self[start]) - (self[index] == CLOSERS[self[start]])
            if depth == 0:
                return range(start, index + 1)
        return None

    def statement(self, start: int) -> range | None:
        """A block, or a statement that holds no other."""
        if self[start] == "{":
            return self.group(start)
        for index in range(start, len(self.all)):
            if self[index] in COMPOUND | {"{", "}", "else"} or self[index].startswith("#"):
                break
            if self[index] == ";":
                return range(start, index + 1)
        return None

    def statement_starts(self, span: range) -> list[int]:
        """The tokens before which a block can take another statement."""
        starts, depth = [], 0
        for index in span:
            follows = self[index - 1] in (";", "}") or (
                self[index - 1] == "{" and self[index - 2] in (")", "else", "do", "const", ":"))
            if (follows and depth == 0 and index > span.start and self[index].isidentifier()
                    and self[index] not in ("else", "while", "case", "default", "catch")):
                starts.append(index)
            depth = max(0, depth + (self[index] == "(") - (self[index] == ")"))
        return starts

    def declared(self, span: range) -> list[str]:
        """The names that look like those of variables being declared."""
        def is_type(index: int) -> bool:
            while self[index] == "*":
                index -= 1
            return (self[index].isidentifier()
                    and self[index] not in ("return", "goto", "else", "do", "delete", "throw")
                    and self[index - 1] in (";", "{", "const", "unsigned", "register", "struct"))

        return sorted({self[index] for index in span if self[index].isidentifier()
                       and self[index + 1] in ("=", ";", ",") and is_type(index - 1)})
