/* { dg-options "odds:only=" } */
/* { dg-prune {odds: |^compilation terminated} } */
int unused;
/* { dg-final { scan-output {error: odds: 'only' needs a value: only=GLOB} } } */
/* { dg-final { compiler-status fail } } */
