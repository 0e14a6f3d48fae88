/* { dg-options "-O2 -funroll-loops odds:verify" } */
/* { dg-prune {.} } */
#include "damaging.h"
/* { dg-final { scan-output {^pass +new +weighted +repaired +kinds$} } } */
/* { dg-final { scan-output {^tree-switchlower1 +([1-9]\d*) +[\d.]+ +\1  .*in \d+} } } */
/* { dg-final { scan-output {^total +([1-9]\d*) +[\d.]+ +\1 } } } */
/* { dg-final { balanced } } */
