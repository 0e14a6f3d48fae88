"""C functions of a given number of blocks, in the shapes that strain graph algorithms."""

import math
import random
from collections.abc import Callable, Iterator

Lines = Iterator[str]

HEAD = """int test(void), act(int);
#define rarely(x) __builtin_expect(!!(x), 0)
void subject(void)
{
"""


def chain(blocks: int) -> Lines:
    for i in range(blocks // 2):
        yield f"if (test()) act({i});"


def hinted_chain(blocks: int) -> Lines:
    """Some hints come with a test that jump threading copies, so that they have to be restored."""
    for i in range(blocks // 7):
        yield (f"{{ int a = test(), b = 0; if (a > {i}) b = act({i}); "
               f"if (rarely(b) && rarely(test())) act(-{i}); if (rarely(a == 1)) act(1); }}")


def shared_exit(blocks: int) -> Lines:
    for i in range(blocks):
        yield f"if (act({i})) goto failed;"
    yield "while (test()) act(0); return; failed: test();"


def loops(blocks: int) -> Lines:
    for i in range(blocks // 2):
        yield f"while (test()) act({i});"


def wide_switch(blocks: int) -> Lines:
    yield "for (;;) switch (__builtin_expect(test(), 3)) {"
    for i in range(blocks // 2):
        yield f"case {i}: if (act({i})) continue; act(-{i}); break;"
    yield "default: return; }"


def sparse_switch(blocks: int) -> Lines:
    yield "switch (__builtin_expect(test(), 1009)) {"
    for i in range(blocks):
        yield f"case {1009 * i}: act({i}); break;"
    yield "} test();"


def falling_switch(blocks: int) -> Lines:
    """Each hinted test is of a value that merges with one from the switch."""
    yield "int x = 0; switch (test()) {"
    for i in range(blocks // 2):
        yield f"case {i}: if (rarely(x)) act({i}); x = test();"
    yield "}"


def leaving_switch(blocks: int) -> Lines:
    """Most cases leave a loop with a known bound, or the program."""
    yield "for (int i = 0; i < 50; i++) switch (__builtin_expect(test(), 0)) { case 0: break;"
    for i in range(1, blocks // 2):
        yield (f"case {i}: if (act({i})) __builtin_exit({i}); __builtin_abort();" if i % 2
               else f"case {i}: act({i}); return;")
    yield "}"


def twin_switches(blocks: int) -> Lines:
    """Two switches with the same targets and a long way between them: the worst for dominators."""
    cases = "".join(f"case {i}: goto at{i};\n" for i in range(blocks // 3))
    yield f"switch (test()) {{ {cases} }}"
    yield from chain(2 * blocks // 3)
    yield f"switch (test()) {{ {cases} }}"
    for i in range(blocks // 3):
        yield f"return; at{i}: act({i});"


def many_functions(blocks: int) -> Lines:
    yield "} static inline void note(int x) { if (rarely(act(x))) test();"
    for i in range(blocks // 5):
        yield f"}} void function{i}(void) {{ if (rarely(test())) note({i}); act({i});"


def nested_tests(blocks: int) -> Lines:
    """Written with gotos, since the parser's stack would not hold the braces."""
    for i in range(blocks // 2):
        yield f"if (act({i})) goto undo{i};"
    for i in reversed(range(blocks // 2)):
        yield f"act(-{i}); undo{i}:;"


def nested_loops(blocks: int) -> Lines:
    """GCC's own memory goes with the square of the depth, so depth and number grow alike."""
    depth = math.isqrt(blocks // 3)
    for nest in range(blocks // 3 // depth):
        yield "do { test();" * depth
        yield f"if (act({nest})) goto out{nest}; }} while (test());" * depth + f" out{nest}:;"


def long_loop(blocks: int) -> Lines:
    yield "do {"
    for i in range(blocks // 2):
        yield f"if (act({i})) continue; if (test()) break;"
    yield "} while (test());"


def ladder(blocks: int) -> Lines:
    """Irreducible: a row of blocks that can be entered at either end and walked both ways."""
    yield f"if (test()) goto at{blocks - 1}; at0:"
    for i in range(1, blocks):
        yield f"at{i}: if (act({i})) goto at{i - 1};"


def tangle(blocks: int) -> Lines:
    """Irreducible, and too dense to eliminate."""
    draw = random.Random(blocks)
    for i in range(blocks):
        yield f"at{i}: if (act({i})) goto at{draw.randrange(blocks)};"


SHAPES: tuple[Callable[[int], Lines], ...] = (
    chain, hinted_chain, shared_exit, loops, wide_switch, sparse_switch, falling_switch,
    leaving_switch, twin_switches, many_functions, nested_tests, nested_loops, long_loop, ladder,
    tangle)


def source(shape: Callable[[int], Lines], blocks: int) -> str:
    return HEAD + "\n".join(shape(blocks)) + "\n}\n"
