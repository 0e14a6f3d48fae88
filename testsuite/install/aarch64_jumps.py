#!/usr/bin/env python3
"""aarch64_jumps.py MAP DISASSEMBLY FUNCTION...

Fails unless the map's records are the conditional jumps of the functions. Prints the probabilities.
"""
import re
import struct
import sys
from pathlib import Path

JUMP = re.compile(r"^ *(\w+):\t(?:b\.\w+|[ct]bn?z)\t(?:.*, )?(\w+) <", re.MULTILINE)

records = list(struct.iter_unpack("<BQQQdd", Path(sys.argv[1]).read_bytes()))
mapped = {(end - 4, target) for _, end, target, *_ in records}
real = {
    (int(address, 16), int(target, 16))
    for name, body in re.findall(r"<(\w+)[.\w]*>:\n((?:.+\n)*)", Path(sys.argv[2]).read_text())
    if name in sys.argv[3:]
    for address, target in JUMP.findall(body)
}
if mapped != real:
    sys.exit(f"only in the map: {mapped - real}; only in the code: {real - mapped}")
for record in records:
    print(f"{record[4]:.3f}")
