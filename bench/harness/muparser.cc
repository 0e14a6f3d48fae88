/* Sums each formula on standard input over as many points as the argument says. */
#include <muParser.h>

#include <cstdlib>
#include <iostream>

int main(int argc, char **argv)
try {
    const long points = argc == 2 ? strtol(argv[1], nullptr, 10) : 1;
    double x = 0, y = 0;
    mu::Parser parser;
    parser.DefineVar("x", &x);
    parser.DefineVar("y", &y);
    for (std::string formula; std::getline(std::cin, formula);) {
        parser.SetExpr(formula);
        double sum = 0;
        for (long i = 0; i < points; i++) {
            x = 0.5 + 0.001 * i;
            y = 0.25 + i % 17;
            sum += parser.Eval();
        }
        std::cout << sum << '\n';
    }
    return 0;
} catch (const mu::ParserError &error) {
    std::cerr << error.GetMsg() << '\n';
    return 1;
}
