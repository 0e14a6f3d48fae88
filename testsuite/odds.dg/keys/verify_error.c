/* { dg-options "-O2 -funroll-loops odds:observe odds:verify=error" } */
/* { dg-prune {error: odds:|In file included|^ +from } } */
#include "damaging.h"
/* { dg-final { scan-output {\.c:\d+:\d+: error: odds: pass '\S+' broke the profile of} } } */
/* { dg-final { compiler-status fail } } */
