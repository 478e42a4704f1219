#pragma once

#include "support/TestServer.h"

#include <QTcpSocket>

/// The awkward inputs on which both the command line and the window are timed.
namespace lockscope::bench {

/// Of 97 clients.
[[nodiscard]] QByteArray ownerNumber(int number);
[[nodiscard]] QByteArray plainName(int number);
/// In turn a kilobyte long, binary, and Chinese.
[[nodiscard]] QByteArray oddName(int number);

/// Numbered from 1.
void storeLocks(const redis::Server& server, int count, QByteArray (*nameOf)(int));
/// One waiter for each of the locks with plain names, for as long as the socket lives. It takes next to no memory here.
[[nodiscard]] std::unique_ptr<QTcpSocket> waitForEach(const redis::Server& server, int count);
/// Of the lock `prices`.
void storeReaders(testing::TestServer& home, int count);
/// Replaces the history with ten events a second, up to now.
void storeHistory(int count, const QString& server);

} // namespace lockscope::bench
