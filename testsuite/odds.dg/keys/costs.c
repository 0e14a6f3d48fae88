/* { dg-options "-O2 -funroll-loops odds:costs" } */
/* { dg-prune {.} } */
#include "damaging.h"
/* { dg-final { scan-output {^pass +new +weighted +repaired +size +time +kinds$} } } */
/* { dg-final { scan-output {^rtl-loop2_unroll +\d+ +[\d.]+ +\d+ +\+[1-9]\d+ +[-+][\d.]+} } } */
