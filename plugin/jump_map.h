/* The `map` key: records each conditional jump as GCC prints it. */
#ifndef ODDS_PLUGIN_JUMP_MAP_H
#define ODDS_PLUGIN_JUMP_MAP_H

/* Call at PLUGIN_START_UNIT, when the target has settled its own hooks. */
void jump_map_start();

#endif
