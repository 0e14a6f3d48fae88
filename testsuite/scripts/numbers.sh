#!/bin/bash
# The test plugin prints its own results.
exec "$GCC" "-fplugin=$BUILD/plugins/numbers.so" -fsyntax-only -x c /dev/null
