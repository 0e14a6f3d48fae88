/* Build systems try the compiler on small programs, and some take any message for a failure. */
#ifndef ODDS_PASSES_PROBE_H
#define ODDS_PASSES_PROBE_H

/* If this compilation is a check of Autoconf, CMake or Meson, switches off the keys that print or
   write reports. `source` and `output` are the compiler's input and its name for dumps, or null. */
void probe_silence(const char *source, const char *output);

#endif
