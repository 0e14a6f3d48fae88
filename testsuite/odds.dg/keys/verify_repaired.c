/* What has been repaired is no error. */
/* { dg-options "-O2 -funroll-loops odds:verify=error" } */
#include "damaging.h"
/* { dg-final { balanced } } */
