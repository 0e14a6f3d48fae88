/* { dg-options "odds:help" } */
/* { dg-prune {^odds: arguments are|^  [a-z]} } */
int unused;
/* { dg-final { scan-output {^  verify\[=table.warn.error\] +\w} } } */
/* { dg-final { scan-output {^  only=GLOB +\w} } } */
/* { dg-final { scan-output {^  observe +\w} } } */
/* { dg-final { compiler-status pass } } */
