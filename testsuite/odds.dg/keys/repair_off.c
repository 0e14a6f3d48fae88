/* { dg-options "-O2 -funroll-loops odds:verify odds:repair=off" } */
/* { dg-prune {.} } */
#include "damaging.h"
/* { dg-final { scan-output {^total +[1-9]\d* +[\d.]+ +0 } } } */
/* { dg-final { scan-dump optimized {Invalid sum} } } */
