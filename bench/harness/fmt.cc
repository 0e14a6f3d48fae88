/* Prints COUNT rows of a report or of a trace, with format strings that are read at run time. */
#include <fmt/chrono.h>
#include <fmt/color.h>
#include <fmt/format.h>
#include <fmt/printf.h>
#include <fmt/ranges.h>

#include <cmath>
#include <map>
#include <random>
#include <string>
#include <vector>

namespace
{

struct Row {
    std::string name;
    long long count;
    double value;
    std::vector<int> parts;
    std::time_t when;
};

Row draw_row(std::mt19937 &random)
{
    static const char *const names[] = {"bolt",   "hex nut",   "Schraube größer",
                                        "\"M8\"", "tab\there", "ねじ"};
    Row row;
    row.name = names[random() % std::size(names)];
    row.count = static_cast<long long>(random()) - 500000000;
    row.count >>= random() % 30;
    row.value = static_cast<double>(random() % 1000000) - 100000;
    row.value *= std::pow(10.0, static_cast<int>(random() % 14) - 9);
    row.parts.resize(random() % 5);
    for (int &part : row.parts)
        part = static_cast<int>(random() % 3000);
    row.when = static_cast<std::time_t>(random() / 2);
    return row;
}

void print_report(const Row &row)
{
    fmt::print("{:<18}|{:>12}|{:14.2f}|{:^9.4}|{}\n", row.name, row.count, row.value, row.name,
               fmt::join(row.parts, ", "));
    fmt::print("{0:%Y-%m-%d %H:%M:%S} {1:+} {2:{3}.{4}g} {5:L}\n", fmt::gmtime(row.when), row.value,
               row.value, 12, row.parts.size() + 3, row.count);
    fmt::printf("%-10s %08lld %9.3e %5.1f%%\n", row.name, row.count, row.value, row.value / 1000);
    if (row.value < 0)
        fmt::print(fg(fmt::color::red) | fmt::emphasis::bold, "{name} owes {sum:*>12.3f}\n",
                   fmt::arg("name", row.name), fmt::arg("sum", -row.value));
}

void print_trace(const Row &row)
{
    const std::map<std::string, std::vector<int>> fields = {{row.name, row.parts}, {"none", {}}};
    fmt::print("[{:%a %e %b %T, week %V}] {} {:?}\n", fmt::gmtime(row.when), fields, row.name);
    fmt::print("{0:#x} {0:#018b} {0:o} {1} {2} {1:.25e} {1:a} {3}\n", row.count, row.value,
               static_cast<float>(row.value), row.count > 0);
    const std::chrono::milliseconds elapsed(row.when % 10000000);
    fmt::print("{0} = {0:%H:%M:%S} {1}\n", elapsed,
               fmt::sprintf("%2$#x %1$+.8g %3$c", row.value, row.count, row.name[0]));
}

} // namespace

int main(int argc, char **argv)
try {
    if (argc != 3)
        return 1;
    const auto print = std::string(argv[1]) == "report" ? print_report : print_trace;
    const int count = std::stoi(argv[2]);
    std::mt19937 random(count);
    for (int i = 0; i < count; i++)
        print(draw_row(random));
    return 0;
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
