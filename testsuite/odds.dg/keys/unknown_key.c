/* { dg-options "odds:verfy" } */
/* { dg-prune {odds: |^compilation terminated} } */
int unused;
/* { dg-final { scan-output {error: odds: unknown key 'verfy'; the valid keys are .*predict, .*verify, .*help} } } */
/* { dg-final { compiler-status fail } } */
