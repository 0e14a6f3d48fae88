/* The result that qsort wants, for two numbers of any type. */
#ifndef ODDS_TOOL_ORDER_H
#define ODDS_TOOL_ORDER_H

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

#endif
