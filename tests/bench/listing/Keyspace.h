#pragma once

#include "support/TestServer.h"

namespace lockscope::bench {

/// A private server that is filled with an application's keys and with Redisson's locks, and what it says of its load.
class Keyspace {
public:
    Keyspace();

    [[nodiscard]] testing::TestServer& server() { return m_server; }
    [[nodiscard]] int keys() const { return m_keys; }
    [[nodiscard]] int locks() const { return m_locks + m_stringLocks; }
    [[nodiscard]] static QByteArray lockName(int number);

    /// Adds up to these totals. Of the new keys that are no locks, one in `hashEvery` is a hash of three fields, and
    /// the others are strings. No name hints at a lock.
    void growTo(int keys, int locks, int hashEvery);
    void growStringLocksTo(int count);

    /// Of the server's process so far, user and system.
    [[nodiscard]] Duration cpuTime();
    void forgetSlowCommands();
    /// By the server's slow log, which goes by the wall clock. Zero if none took a millisecond.
    [[nodiscard]] Duration slowestCommand();

private:
    void inBatches(const char* what, int done, int total, int hashEvery);

    testing::TestServer m_server;
    int m_keys = 0;
    int m_locks = 0;
    int m_stringLocks = 0;
};

} // namespace lockscope::bench
