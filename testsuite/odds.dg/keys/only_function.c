/* { dg-options "-O2 odds:only=parse_*" } */
#include "two_functions.h"
/* { dg-final { calls-per-entry parse_header miss 0.09 0.11 } } */
/* { dg-final { calls-per-entry print_header miss 0.33 0.36 } } */
