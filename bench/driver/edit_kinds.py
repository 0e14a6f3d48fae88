"""The edits that a function can get. None changes what the program does.

Each kind lists every place where it fits, among the lines that the training run executed. What
the added code calls and tests is in edited/edited.h, and the compiler cannot see its values.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from random import Random

from .heat import Function
from .tokens import Tokens

# A file's tokens as edited so far, each with the space and comments after it.
Texts = list[str]
Change = Callable[[Texts], None]

CHECKS = ("if (edited_verbosity > 2)\n edited_log(__func__, __LINE__);",
          "if (edited_interrupted)\n edited_fail(__func__);",
          "if (edited_hook != 0)\n edited_hook(__LINE__);",
          "if (edited_budget <= 0) {\n edited_log(__func__, 0);\n edited_budget = 100;\n}")
STATEMENTS = ("edited_steps++;", "edited_last_line = __LINE__;")
CONDITIONS = (("(", ") && !edited_interrupted"), ("(", ") || edited_verbosity > 3"),
              ("edited_budget > 0 && (", ")"), ("edited_hook != 0 || (", ")"))


def insert(index: int, text: str, texts: Texts) -> None:
    texts[index] = f"{text}\n{texts[index]}"


def wrap(group: range, before: str, after: str, texts: Texts) -> None:
    texts[group[0]] += before
    texts[group[-1]] = after + texts[group[-1]]


def rename(name: str, places: list[int], texts: Texts) -> None:
    for index in places:
        texts[index] = re.sub(rf"\b{name}\b", f"{name}_new", texts[index])


@dataclass(frozen=True)
class Editor:
    tokens: Tokens
    function: Function
    random: Random

    @cached_property
    def span(self) -> range:
        return self.tokens.on(self.function.lines)

    def ran(self, index: int) -> bool:
        return self.tokens.all[index].line in self.function.runs

    @cached_property
    def starts(self) -> list[int]:
        return list(filter(self.ran, self.tokens.statement_starts(self.span)))

    @cached_property
    def conditions(self) -> list[range]:
        """Of each `if`, with the parentheses."""
        groups = (self.tokens.group(index + 1) for index in self.span if self.ran(index)
                  and self.tokens[index] == "if" and self.tokens[index + 1] == "(")
        return [group for group in groups if group]

    def renamed_function(self) -> Iterator[Change]:
        tokens = self.tokens
        names = [tokens[index] for index in self.span if tokens[index + 1] == "("]
        if self.function.is_private and names and names[0].isidentifier():
            yield partial(rename, names[0], [
                index for index, token in enumerate(tokens.all) if token.text == names[0]
                or token.text.startswith("#") and "include" not in token.text])

    def renamed_variable(self) -> Iterator[Change]:
        for name in self.tokens.declared(self.span):
            yield partial(rename, name, [index for index in self.span if self.tokens[index] == name
                                         and self.tokens[index - 1] not in (".", "->", "::")])

    def repeated_condition(self) -> Iterator[Change]:
        """A new check that looks like the one after it."""
        def repeat(group: range, texts: Texts) -> None:
            copy = "".join(texts[index] for index in group)
            insert(group[0] - 1, f"if ({copy} && edited_verbosity)\n edited_log(__func__, 1);",
                   texts)

        for group in self.conditions:
            has_effects = any(self.tokens[index] in ("=", "++", "--", "<<=", ">>=")
                              or self.tokens[index].isidentifier() and self.tokens[index + 1] == "("
                              for index in group)
            if group[0] - 1 in self.starts and not has_effects:
                yield partial(repeat, group)

    def added_comment(self) -> Iterator[Change]:
        for index in self.starts:
            lines = " * More about what follows.\n" * self.random.randint(1, 12)
            yield partial(insert, index, f"\n/*\n{lines} */")

    def added_statement(self) -> Iterator[Change]:
        return (partial(insert, index, self.random.choice(STATEMENTS)) for index in self.starts)

    def added_check(self) -> Iterator[Change]:
        return (partial(insert, index, self.random.choice(CHECKS)) for index in self.starts)

    def added_condition(self) -> Iterator[Change]:
        return (partial(wrap, group, *self.random.choice(CONDITIONS)) for group in self.conditions)

    def inverted_condition(self) -> Iterator[Change]:
        """The arms change places."""
        def invert(group: range, arms: tuple[range, range], texts: Texts) -> None:
            wrap(group, "!(", ")", texts)
            bodies = ["".join(texts[index] for index in arm) for arm in arms]
            for arm, body in zip(arms, reversed(bodies)):
                texts[arm.start:arm.stop] = [f" {{{body}}} "] + [""] * (len(arm) - 1)

        # Inner ones come first, since they cannot be found once an outer one has moved them.
        for group in reversed(self.conditions):
            first = self.tokens.statement(group.stop)
            if first and self.tokens[first.stop] == "else":
                if second := self.tokens.statement(first.stop + 1):
                    yield partial(invert, group, (first, second))


# In the order in which they must be applied: text is renamed before it is copied or moved.
KINDS = (Editor.renamed_function, Editor.renamed_variable, Editor.repeated_condition,
         Editor.added_comment, Editor.added_statement, Editor.added_check, Editor.added_condition,
         Editor.inverted_condition)
