/* { dg-options "-O2 -funroll-loops odds:observe odds:verify odds:pass=loop2_*" } */
/* { dg-prune {.} } */
#include "damaging.h"
/* { dg-final { scan-output {^rtl-loop2_unroll +([1-9]\d*) .*\ntotal +\1 } } } */
/* { dg-final { scan-output-not {switchlower} } } */
