/* Threading takes each state straight to the next, past the switch. */
enum state { SPACE, WORD, SIGN, NUMBER };

int count_numbers(const unsigned char *at, const unsigned char *end)
{
    enum state state = SPACE;
    int numbers = 0;
    while (at != end) {
        unsigned char c = *at++;
        switch (state) {
        case SPACE: state = c == '-' ? SIGN : c > '9' ? WORD : SPACE; break;
        case WORD: state = c == ' ' ? SPACE : WORD; break;
        case SIGN: state = NUMBER; break;
        case NUMBER:
            numbers += c == ' ';
            state = c == ' ' ? SPACE : c == 'e' ? SIGN : NUMBER;
            break;
        }
    }
    return numbers;
}
/* { dg-final { balanced } } */
