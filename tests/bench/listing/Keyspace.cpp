#include "bench/listing/Keyspace.h"

#include "lua/fillKeyspace.h"

namespace lockscope::bench {

Keyspace::Keyspace()
{
    m_server.call("CONFIG", "SET", "slowlog-log-slower-than", 1000);
    m_server.call("CONFIG", "SET", "slowlog-max-len", 100'000);
}

QByteArray Keyspace::lockName(int number)
{
    return "order:" + QByteArray::number(number);
}

void Keyspace::growTo(int keys, int locks, int hashEvery)
{
    inBatches("data", std::exchange(m_keys, keys), keys, hashEvery);
    inBatches("locks", std::exchange(m_locks, locks), locks, hashEvery);
    // Redis moves keys to a larger table bit by bit, and would go on with that during the first measurement.
    for (auto before = cpuTime();; before = cpuTime()) {
        testing::letPass(1s);
        if (cpuTime() - before < 8ms)
            break;
    }
}

void Keyspace::growStringLocksTo(int count)
{
    inBatches("string-locks", std::exchange(m_stringLocks, count), count, 1);
}

void Keyspace::inBatches(const char* what, int done, int total, int hashEvery)
{
    constexpr int batch = 100'000;
    for (; done < total; done += batch)
        m_server.call("EVAL", lua::fillKeyspace, 0, what, done + 1, std::min(done + batch, total), hashEvery);
}

Duration Keyspace::cpuTime()
{
    const auto info = QString::fromLatin1(m_server.call("INFO", "cpu").bytes);
    const auto figure = [&](const char* label) { return info.section(label, 1).section('\r', 0, 0).toDouble(); };
    return fromSeconds(figure("used_cpu_sys:") + figure("used_cpu_user:"));
}

void Keyspace::forgetSlowCommands()
{
    m_server.call("SLOWLOG", "RESET");
}

Duration Keyspace::slowestCommand()
{
    Duration slowest{};
    for (const auto& entry : m_server.call("SLOWLOG", "GET", 100'000).elements) {
        if (entry[3][0].bytes != "SLOWLOG")
            slowest = std::max<Duration>(slowest, std::chrono::microseconds(entry[2].integer));
    }
    return slowest;
}

} // namespace lockscope::bench
