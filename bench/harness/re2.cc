/* Searches, captures and replaces with each pattern of one file in each line of another. */
#include <re2/re2.h>

#include <fstream>
#include <iostream>

int main(int argc, char **argv)
{
    if (argc != 3)
        return 1;
    std::ifstream patterns(argv[1]);
    for (std::string pattern; std::getline(patterns, pattern);) {
        const RE2 expression("(" + pattern + ")");
        if (!expression.ok())
            return 1;
        std::ifstream lines(argv[2]);
        for (std::string line, found; std::getline(lines, line);) {
            if (!RE2::PartialMatch(line, expression, &found))
                continue;
            RE2::GlobalReplace(&line, expression, "[\\1]");
            std::cout << found << '\t' << line << '\n';
        }
    }
    return 0;
}
