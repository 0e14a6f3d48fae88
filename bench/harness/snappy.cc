/* Compresses each file in blocks of several sizes, as a storage engine would, and reads it back. */
#include <snappy.h>

#include <fstream>
#include <iostream>
#include <sstream>

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        std::ostringstream contents;
        if (!(contents << std::ifstream(argv[i]).rdbuf()))
            return 1;
        const std::string text = contents.str();
        for (size_t size = 1024; size <= 1 << 18; size *= 4) {
            std::string packed, unpacked;
            size_t total = 0;
            for (size_t start = 0; start < text.size(); start += size) {
                const std::string block = text.substr(start, size);
                total += snappy::Compress(block.data(), block.size(), &packed);
                if (!snappy::IsValidCompressedBuffer(packed.data(), packed.size()) ||
                    !snappy::Uncompress(packed.data(), packed.size(), &unpacked) ||
                    unpacked != block)
                    return 1;
            }
            std::cout << argv[i] << ' ' << size << ' ' << total << '\n';
        }
    }
    return 0;
}
