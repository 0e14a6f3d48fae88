/* Numbers for strings, so that a fact is an int even where it is a name. 0 is the empty string. */
#ifndef ODDS_PREDICT_TEXTS_H
#define ODDS_PREDICT_TEXTS_H

/* Keeps a copy. Null counts as empty. */
int text_number(const char *text);
const char *text_of(int number);

#endif
