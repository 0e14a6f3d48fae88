/* Hints that sit on a path: [[likely]], [[unlikely]], hot and cold labels, and hot calls. */
#ifndef ODDS_PREDICT_HINTS_MARKS_H
#define ODDS_PREDICT_HINTS_MARKS_H

#include "predict/shape.h"

enum { BY_HOT_CALL = 1, BY_ALL_PATHS, BY_OWN_PATH };

/* Gives each edge a warmth: positive if it is said to be likely, negative if unlikely, and the
   larger in size the more direct the hint is. The caller frees the result. */
int *marks_find_warmth(const struct shape *shape);

#endif
