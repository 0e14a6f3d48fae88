/* { dg-options "odds:repair" } */
/* { dg-prune {odds: |^compilation terminated} } */
int unused;
/* { dg-final { scan-output {error: odds: 'repair' needs a value: repair=on.off} } } */
/* { dg-final { compiler-status fail } } */
