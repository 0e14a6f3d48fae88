"""Writes a hinted Type 1 font of made-up letters: font.py SEED COUNT."""

import random
import string
import sys

HSTEM, VSTEM, LINE, CURVE, CLOSE, WIDTH, END, MOVE = 1, 3, 5, 8, 9, 13, 14, 21
HEADER = """%!PS-AdobeFont-1.0: Sample
/FontName /Sample def /FontType 1 def /PaintType 0 def /Encoding StandardEncoding def
/FontMatrix [0.001 0 0 0.001 0 0] def /FontBBox {0 -220 900 720} def
currentfile eexec
"""
PRIVATE = """dup /Private 8 dict dup begin
/BlueValues [-12 0 480 492 700 712] def /OtherBlues [-212 -200] def
/StdHW [50] def /StdVW [80] def /StemSnapV [80 96] def
"""


def between(low: int, high: int) -> int:
    """Only random() is promised to give the same numbers in every Python."""
    return low + int(random.random() * (high - low + 1))


def encrypt(plain: bytes, key: int) -> bytes:
    cipher = bytearray()
    for byte in b"seed" + plain:
        cipher.append(byte ^ key >> 8)
        key = ((cipher[-1] + key) * 52845 + 22719) & 0xFFFF
    return bytes(cipher)


def number(value: int) -> bytes:
    if abs(value) <= 107:
        return bytes([value + 139])
    high, low = divmod(abs(value) - 108, 256)
    return bytes([high + (247 if value > 0 else 251), low])


def command(operator: int, *operands: int) -> bytes:
    return b"".join(map(number, operands)) + bytes([operator])


def oval(across: int, up: int) -> bytes:
    """Starts at the bottom, and turns the other way if ACROSS is negative."""
    x, y = across * 5 // 9, up * 5 // 9
    rest_x, rest_y = across - x, up - y
    half = (x, 0, rest_x, rest_y, 0, y), (0, y, -rest_x, rest_y, -x, 0)
    return b"".join(command(CURVE, *(sign * step for step in quarter))
                    for sign in (1, -1) for quarter in half) + command(CLOSE)


def stem(width: int, height: int) -> bytes:
    serif, slant = between(0, 2) * 20, between(0, 3) // 3 * between(20, 160)
    steps = [(width + serif, 0), (0, 30), (-serif, 10), (slant, height - 40), (-width, 0),
             (-slant, -height)]
    return b"".join(command(LINE, *step) for step in steps) + command(CLOSE)


def glyph(tall: bool) -> bytes:
    hints = outline = b""
    left = pen_x = pen_y = 0
    height = 700 if tall else 480
    for _ in range(between(1, 3)):
        weight = between(70, 100)
        if between(0, 1):
            bottom = 0 if between(0, 4) else -200
            hints += command(VSTEM, left, weight) + command(HSTEM, bottom, 30)
            outline += command(MOVE, left - pen_x, bottom - pen_y) + stem(weight, height - bottom)
            pen_x, pen_y, left = left, bottom, left + weight + between(60, 120)
        else:
            radius = between(130, 170)
            hints += command(VSTEM, left, weight) + command(HSTEM, height - 38, 50)
            outline += command(MOVE, left + radius - pen_x, -12 - pen_y)
            outline += oval(radius, height // 2 + 12) + command(MOVE, 0, 50)
            outline += oval(weight - radius, height // 2 - 38)
            pen_x, pen_y, left = left + radius, 38, left + 2 * radius - between(0, 40)
    return command(WIDTH, 30, left + 60) + hints + outline + command(END)


def main() -> None:
    seed, count = map(int, sys.argv[1:])
    random.seed(seed)
    names = [".notdef", *string.ascii_letters, *(f"uni{0x100 + i:04X}" for i in range(count))]
    private = f"{PRIVATE}2 index /CharStrings {len(names)} dict dup begin\n".encode()
    for name in names:
        code = encrypt(glyph(name.isupper() or name.endswith(tuple("02468bdfhkl"))), 4330)
        private += b"/%s %d RD %s ND\n" % (name.encode(), len(code), code)
    private += b"end end readonly put mark currentfile closefile\n"
    print(HEADER + encrypt(private, 55665).hex("\n", 32))


main()
