#include "bench/features/Inputs.h"

#include "lockscope/inspect/history/HistoryStore.h"
#include "support/StoredLocks.h"

#include <QDateTime>
#include <QFile>

namespace lockscope::bench {

namespace {

/// Sends `count` of each kind of command, a thousand at a time.
void store(const redis::Server& server, int count, const std::function<QList<redis::Command>(int)>& commandsFor)
{
    Scheduler scheduler;
    const auto client = redis::Client::create(scheduler, {.server = server, .access = redis::Access::ReadWrite});
    std::vector<redis::FutureReply> replies;
    for (int number = 1; number <= count; ++number) {
        for (const auto& command : commandsFor(number))
            replies.push_back(client->send(command));
        if (number % 1000 != 0 && number != count)
            continue;
        for (const auto& pending : std::exchange(replies, {})) {
            if (const auto reply = testing::await(pending); !reply)
                qFatal("%s", qPrintable(reply.error().message));
        }
    }
}

} // namespace

QByteArray ownerNumber(int number)
{
    return QByteArray::number(number % 97, 16).rightJustified(8, '0')
         + "-ceea-467f-a0e6-0c8b2f3d9a11:" + QByteArray::number(number);
}

QByteArray plainName(int number)
{
    return "order:" + QByteArray::number(number);
}

QByteArray oddName(int number)
{
    const std::array stems{QByteArray("path/segment-").repeated(80),
                           QByteArray("\xac\xed\x00\xff\n\x1b", 6).repeated(8), QByteArray("订单:库存扣减:华东仓:")};
    return stems.at(static_cast<size_t>(number) % stems.size()) + QByteArray::number(number);
}

void storeLocks(const redis::Server& server, int count, QByteArray (*nameOf)(int))
{
    store(server, count, [nameOf](int number) {
        return QList{redis::Command("HSET", nameOf(number), ownerNumber(number), 1),
                     redis::Command("PEXPIRE", nameOf(number), testing::storedLease)};
    });
}

std::unique_ptr<QTcpSocket> waitForEach(const redis::Server& server, int count)
{
    QByteArray commands;
    redis::Command("AUTH", server.password).appendWireFormat(commands);
    for (int number = 1; number <= count; ++number)
        redis::Command("SUBSCRIBE", "redisson_lock__channel:{" + plainName(number) + '}').appendWireFormat(commands);
    auto socket = std::make_unique<QTcpSocket>();
    socket->connectToHost(server.host, server.port);
    socket->write(commands);
    QByteArray tail;
    while (!tail.endsWith(':' + QByteArray::number(count) + "\r\n") && socket->waitForReadyRead())
        tail = (tail + socket->readAll()).right(20);
    return socket;
}

void storeReaders(testing::TestServer& home, int count)
{
    testing::storeReader(home, "prices", testing::ada);
    store(home.server(), count, [](int number) {
        return QList{redis::Command("HSET", "prices", ownerNumber(number), 1),
                     redis::Command("SET", "{prices}:" + ownerNumber(number) + ":rwlock_timeout:1", 1, "PX",
                                    testing::storedLease)};
    });
}

void storeHistory(int count, const QString& server)
{
    const auto start = QDateTime::currentMSecsSinceEpoch() - qint64{100} * count;
    QList<inspect::ObservedEvent> events;
    for (int number = 0; number < count; ++number) {
        events << inspect::ObservedEvent{.timeMs = start + qint64{100} * number,
                                         .kind = number % 2 == 0 ? inspect::EventKind::Acquired
                                                                 : inspect::EventKind::Released,
                                         .server = server,
                                         .name = plainName(number / 2 % 1000),
                                         .owner = ownerNumber(number / 2)};
    }
    QFile::remove(inspect::HistoryStore::defaultPath());
    if (const auto stored = inspect::HistoryStore().append(events); !stored)
        qFatal("%s", qPrintable(stored.error().message));
}

} // namespace lockscope::bench
