/* The release that the plugin and the command both announce. */
#ifndef ODDS_PROFILE_VERSION_H
#define ODDS_PROFILE_VERSION_H

#define ODDS_VERSION "0.2.0"

#endif
