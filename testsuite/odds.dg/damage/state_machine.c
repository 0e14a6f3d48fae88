/* A switch on a state that each case sets is threaded around its loop. */
/* { dg-options "-O2 odds:observe odds:verify" } */
/* { dg-prune {.} } */
int words(const char *text)
{
    int inside = 0, count = 0;
    for (; *text; text++)
        switch (inside) {
        case 0: inside = *text == ' ' ? 0 : *text == '(' ? 2 : 1; break;
        case 1:
            count += *text == ' ';
            inside = *text != ' ';
            break;
        case 2: inside = *text == ')' ? 3 : 2; break;
        case 3: inside = 0; break;
        }
    return count;
}
/* { dg-final { blamed-by-gcc 12 tree-cddce2 } } */
/* { dg-final { blamed-by-gcc 16 tree-thread2 } } */
/* { dg-final { blamed-by-gcc 16 tree-dom3 } } */
