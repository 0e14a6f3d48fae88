/* { dg-options "-O2 -funroll-loops odds:observe odds:verify=warn" } */
/* { dg-prune {warning: odds:|In file included|^ +from } } */
#include "damaging.h"
/* { dg-final { scan-output {rtl_unrolling.c:[56]:\d+: warning: odds: pass 'rtl-loop2_unroll' broke the profile of 'number_diagonal' at block \d+: incoming counts add up to \d+, but its count is \d+$} } } */
/* { dg-final { scan-output {switch_lowering.c:([7-9]|1[0-3]):\d+: warning: odds: pass 'tree-switchlower1' broke the profile of 'classify'} } } */
/* { dg-final { compiler-status pass } } */
