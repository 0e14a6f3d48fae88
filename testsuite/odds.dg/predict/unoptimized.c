/* { dg-options "-O0 odds:predict=classic odds:verify=error -fopt-info-all" } */
/* { dg-prune . } */
#include "one_branch.h"
/* { dg-final { compiler-status pass } } */
/* { dg-final { scan-output-not {branch in bb} } } */
/* { dg-final { scan-dump-not optimized {succ:.*guessed} } } */
