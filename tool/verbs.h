/* The verbs of the odds command. Each gets the command line from its own name on and gives the
   exit status. */
#ifndef ODDS_TOOL_VERBS_H
#define ODDS_TOOL_VERBS_H

enum { EXIT_USAGE = 2 };

int report_verb(int argc, char **argv);
int profile_verb(int argc, char **argv);
int score_verb(int argc, char **argv);
int fit_verb(int argc, char **argv);
int explain_verb(int argc, char **argv);
int facts_verb(int argc, char **argv);

#endif
