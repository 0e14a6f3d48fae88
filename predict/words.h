/* What the name of a function, field or variable suggests. */
#ifndef ODDS_PREDICT_WORDS_H
#define ODDS_PREDICT_WORDS_H

#include "predict/summary.h"

/* A name with words of several topics has the one that comes first. */
// clang-format off
#define TOPICS(X) \
    X(TOPIC, none) X(TOPIC, error) X(TOPIC, debug) X(TOPIC, print) X(TOPIC, grow) \
    X(TOPIC, allocate) X(TOPIC, release) X(TOPIC, setup) X(TOPIC, compare) X(TOPIC, equal) \
    X(TOPIC, unequal) X(TOPIC, end) X(TOPIC, check) X(TOPIC, find) X(TOPIC, limit) \
    X(TOPIC, size) X(TOPIC, link) X(TOPIC, kind) X(TOPIC, option) X(TOPIC, status) \
    X(TOPIC, copy) X(TOPIC, read) X(TOPIC, write) X(TOPIC, position) X(TOPIC, index) \
    X(TOPIC, character) X(TOPIC, other)
// clang-format on

enum topic { TOPICS(AS_ENUMERATOR) };

/* TOPIC_none for a null name, and TOPIC_other for one without a known word. */
enum topic name_topic(const char *name);

#endif
