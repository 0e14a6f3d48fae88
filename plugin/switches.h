/* The one rewrite of code: a switch's case, tested ahead of it. */
#ifndef ODDS_PLUGIN_SWITCHES_H
#define ODDS_PLUGIN_SWITCHES_H

bool test_case_first(int number, int chosen);

#endif
