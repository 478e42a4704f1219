#include "Cli.h"
#include "support/TestServer.h"

#include <QTemporaryDir>

#include <csignal>

namespace lockscope::testing {

/// What stays on a server when a run gets no chance to clean up.
class TestKilledRun : public QObject {
    Q_OBJECT

    /// Every kind of lock in both profiles, held for long, with waiters, re-entries and a forgotten unlock.
    static QByteArray everyKind()
    {
        QByteArray text = "duration = '1m'\n[[fault]]\nkind = 'forget'\nat = '0s'\n";
        for (const QByteArray profile : {"redisson", "native"}) {
            for (const QByteArray kind : {"reentrant", "spin", "fair", "fenced", "read", "write"}) {
                for (const auto& lock : {kind, QByteArray("multi")}) {
                    text += "[[group]]\nlock = '" + lock + "'\nmember = '" + kind + "'\nprofile = '" + profile
                          + "'\nkey = '" + profile + lock + kind + ":0'\nkeys = 2\ntake = 2\norder = 'sorted'\n"
                          + "clients = 2\nthreads = 2\nreenter = 1\nhold = '1m'\nwatchdog = '1500ms'\n";
                }
            }
        }
        return text;
    }

private Q_SLOTS:
    void everythingThatItWroteExpires()
    {
        TestServer redis;
        const QTemporaryDir folder;
        QFile file(folder.filePath("kinds.toml"));
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write(everyKind()) > 0 && file.flush());
        const auto count = [&](const char* pattern) { return redis.call("KEYS", pattern).elements.size(); };

        const QStringList run{"run", file.fileName(), "--url", redis.server().urlWithPassword(), "--run-id", "k"};
        CliProcess first(run + QStringList{"--shard", "0/2"});
        CliProcess second(run + QStringList{"--shard", "1/2"});
        for (const char* companion : {"*queue*", "*lock_timeout*", "*token*", "*rwlock_timeout*", "*witness*"})
            QTRY_VERIFY_WITH_TIMEOUT(count(companion) >= 4, 60'000);
        for (auto* shard : {&first, &second}) {
            shard->sendSignal(SIGKILL);
            QCOMPARE(shard->finish().status, -1);
        }

        for (const auto& key : redis.call("KEYS", "*").elements) {
            const auto left = Milliseconds(redis.call("PTTL", key.bytes).integer);
            QVERIFY2(key.bytes.contains("lockscope:k:") && left != -1ms && left <= 2min, key.bytes.constData());
        }
        QTRY_COMPARE_WITH_TIMEOUT(count("lockscope:k:*[01]"), 0U, 30'000);
    }
};

LOCKSCOPE_TEST(TestKilledRun)

} // namespace lockscope::testing

#include "TestKilledRun.moc"
