/* Every GCC damages the first profile in switch lowering, and the second in RTL unrolling. */
#include "../repair/rtl_unrolling.c"
#include "../repair/switch_lowering.c"
