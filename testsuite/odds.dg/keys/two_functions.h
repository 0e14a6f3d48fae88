/* Left to GCC, each function calls `miss` on 34% of its entries. The hint says 10%. */
int valid(int field);
void miss(void);

#define CHECKER(name)                                                                              \
    void name(void)                                                                                \
    {                                                                                              \
        if (!__builtin_expect(valid(0) && valid(1) && valid(2) && valid(3), 1))                    \
            miss();                                                                                \
        valid(__LINE__);                                                                           \
    }

CHECKER(parse_header)
CHECKER(print_header)
