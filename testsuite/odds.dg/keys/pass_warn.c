/* { dg-options "-O2 -funroll-loops odds:observe odds:verify=warn odds:pass=tree-switch*" } */
/* { dg-prune {pass 'tree-switchlower|In file included|^ +from } } */
#include "damaging.h"
/* { dg-final { scan-output {warning: odds: pass} } } */
