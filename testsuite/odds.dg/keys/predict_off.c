/* { dg-options "-O2 odds:predict=off" } */
#include "two_functions.h"
/* { dg-final { calls-per-entry parse_header miss 0.33 0.36 } } */
/* { dg-final { calls-per-entry print_header miss 0.33 0.36 } } */
