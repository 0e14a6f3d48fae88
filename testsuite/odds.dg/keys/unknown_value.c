/* { dg-options "odds:verify=loud" } */
/* { dg-prune {odds: |^compilation terminated} } */
int unused;
/* { dg-final { scan-output {error: odds: 'loud' is not a value of 'verify'; the valid values are table.warn.error} } } */
/* { dg-final { compiler-status fail } } */
