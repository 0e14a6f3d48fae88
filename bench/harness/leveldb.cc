/* Keeps the words of standard input in a database in memory: each word maps to the last line that
   held it. The arguments are the size of the write buffer and the filter's bits per key. */
#include <helpers/memenv/memenv.h>
#include <leveldb/cache.h>
#include <leveldb/db.h>
#include <leveldb/env.h>
#include <leveldb/filter_policy.h>
#include <leveldb/write_batch.h>

#include <cstdlib>
#include <iostream>
#include <memory>
#include <queue>
#include <sstream>

namespace
{

/* Compactions wait for catch_up(), since a background thread would make every run differ. */
class SerialEnv : public leveldb::EnvWrapper
{
  public:
    using EnvWrapper::EnvWrapper;

    void Schedule(void (*function)(void *), void *argument) override
    {
        jobs.emplace(function, argument);
    }

    void catch_up()
    {
        for (; !jobs.empty(); jobs.pop())
            jobs.front().first(jobs.front().second);
    }

  private:
    std::queue<std::pair<void (*)(void *), void *>> jobs;
};

void require(const leveldb::Status &status)
{
    if (!status.ok()) {
        std::cerr << status.ToString() << '\n';
        std::exit(EXIT_FAILURE);
    }
}

/* A word that comes back in a longer line is dropped. */
void index_line(leveldb::DB &database, const std::string &line)
{
    leveldb::WriteBatch batch;
    std::istringstream words(line);
    for (std::string word, earlier; words >> word;) {
        if (database.Get({}, word, &earlier).ok() && earlier.size() < line.size())
            batch.Delete(word);
        else
            batch.Put(word, line);
    }
    require(database.Write({}, &batch));
}

void print_neighbours(leveldb::DB &database, const std::string &key, bool forwards)
{
    const std::unique_ptr<leveldb::Iterator> cursor(database.NewIterator({}));
    cursor->Seek(key);
    for (int i = 0; i < 30 && cursor->Valid(); i++) {
        std::cout << cursor->key().ToString() << ' ' << cursor->value().size() << '\n';
        if (forwards)
            cursor->Next();
        else
            cursor->Prev();
    }
    require(cursor->status());
}

void run_batch(const leveldb::Options &options, SerialEnv &env)
{
    leveldb::DB *opened = nullptr;
    require(leveldb::DB::Open(options, "words", &opened));
    const std::unique_ptr<leveldb::DB> database(opened);
    env.catch_up();
    std::string line;
    for (int number = 0; number < 500 && std::getline(std::cin, line); number++) {
        index_line(*database, line);
        if (number % 25 == 0)
            print_neighbours(*database, line.substr(line.size() / 2), number % 75 != 0);
        env.catch_up();
    }
    std::string tables;
    database->GetProperty("leveldb.sstables", &tables);
    std::cout << tables;
}

} // namespace

int main(int argc, char **argv)
{
    if (argc != 3)
        return EXIT_FAILURE;
    const int bits = std::stoi(argv[2]);
    const std::unique_ptr<leveldb::Env> memory(leveldb::NewMemEnv(leveldb::Env::Default()));
    const std::unique_ptr<leveldb::Cache> cache(leveldb::NewLRUCache(1 << 18));
    const std::unique_ptr<const leveldb::FilterPolicy> filter(
        bits ? leveldb::NewBloomFilterPolicy(bits) : nullptr);
    SerialEnv env(memory.get());
    leveldb::Options options;
    options.env = &env;
    options.create_if_missing = true;
    options.paranoid_checks = true;
    options.write_buffer_size = std::stoul(argv[1]);
    options.block_cache = cache.get();
    options.filter_policy = filter.get();
    /* Each reopening replays the log. */
    while (std::cin)
        run_batch(options, env);
    return EXIT_SUCCESS;
}
