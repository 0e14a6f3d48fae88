#!/bin/bash
# The benchmark's means and worst cases, on figures that can be worked out by hand.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"

PYTHONPATH=$root/bench python3 -B - <<'END' | tr -s ' ' >tables.txt || exit
from driver.tables import render
print(render({"a": {"gcc": {"hit": 0.5, "text": 10, "compile": 4},
                    "odds": {"hit": 0.9, "text": 20, "compile": 5}},
              "b": {"gcc": {"hit": 0.7, "text": 10}, "odds": {"hit": 0.6, "text": 80}}}, False))
END

has_row() {
    grep -xF -- "$1" tables.txt || ! cat tables.txt
}

check "rates have the arithmetic mean" has_row '| Hit rate | 60.0% | 75.0% |'
check "ratios have the geometric mean" has_row '| Text size | 1.000 | 4.000 |'
check "a mean of fewer programs says so" has_row '| Compile cost | 1.000 (of 1) | 1.250 (of 1) |'
check "the worst rate is the greatest loss" has_row '| Hit rate | -10.0% b |'
check "the worst ratio is the largest" has_row '| Text size | 8.000 b |'
