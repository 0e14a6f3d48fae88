#ifndef ODDS_TESTSUITE_RATES_H
#define ODDS_TESTSUITE_RATES_H

void checked(int failed);
void hinted(int rare);
void counted(void);
void chosen(int kind);
void unused(const int *pointer);

void report_error(void);
void work(void);
void rest(void);

#endif
