/* Tells the C part when GCC copies, splits, merges or deletes a block. */
#ifndef ODDS_PLUGIN_EDITS_H
#define ODDS_PLUGIN_EDITS_H

void edits_start();

#endif
