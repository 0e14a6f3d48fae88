/* { dg-options "odds:observe=yes" } */
/* { dg-prune {odds: |^compilation terminated} } */
int unused;
/* { dg-final { scan-output {error: odds: 'observe' takes no value} } } */
/* { dg-final { compiler-status fail } } */
