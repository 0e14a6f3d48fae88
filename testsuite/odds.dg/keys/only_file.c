/* { dg-options "-O2 odds:only=nothing odds:only=two_functions.?" } */
#include "two_functions.h"
/* { dg-final { calls-per-entry parse_header miss 0.09 0.11 } } */
/* { dg-final { calls-per-entry print_header miss 0.09 0.11 } } */
