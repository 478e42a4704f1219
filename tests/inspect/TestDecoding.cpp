#include "lockscope/inspect/discovery/KeyScan.h"
#include "lockscope/inspect/formats/RedissonFormat.h"
#include "lockscope/inspect/model/Search.h"
#include "support/StoredLocks.h"

#include <rapidcheck.h>

namespace lockscope::testing {

using namespace inspect;

class TestDecoding : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsOnlyRedissonsFields_data()
    {
        const auto client = ada.left(37);
        const QByteArray transaction = ":0123456789abcdef0123456789abcdef";
        QTest::addColumn<QByteArray>("field");
        QTest::addColumn<QByteArray>("count");
        QTest::addColumn<QByteArray>("owner");
        const auto row = [](const char* name, const QByteArray& field, const QByteArray& count,
                            const QByteArray& owner = {}) { QTest::newRow(name) << field << count << owner; };
        row("plain", ada, "1", ada);
        row("least thread", client + "-9223372036854775808", "12", client + "-9223372036854775808");
        row("writer", ada + ":write", "1", ada);
        row("transaction", ada + transaction, "1", ada + transaction);
        row("writing transaction", ada + ":write" + transaction, "1", ada + transaction);
        row("thread past 64 bits", client + "9223372036854775808", "1");
        row("no thread", client, "1");
        row("padded thread", client + "007", "1");
        row("other suffix", ada + ":read", "1");
        row("line break", ada + '\n', "1");
        row("capitals", ada.toUpper(), "1");
        row("negative count", ada, "-1");
        row("fraction", ada, "1.5");
        row("spaced count", ada, " 1");
        row("empty", "", "");
    }

    void readsOnlyRedissonsFields()
    {
        QFETCH(QByteArray, field);
        QFETCH(QByteArray, count);
        QFETCH(QByteArray, owner);
        QCOMPARE(decodeHolder(field, count).value_or(Holder()).owner, owner);
    }

    void givesBackTheHashThatItDecoded()
    {
        QVERIFY(rc::check([](const std::set<qint64>& threads) {
            RC_PRE(!threads.empty());
            HashFields fields{{"mode", "read"}};
            for (const auto thread : threads)
                fields.emplaceBack(ada.left(37) + QByteArray::number(thread), "2");
            RC_ASSERT(std::ranges::is_permutation(decodeHash(fields + fields).value().rawHash(), fields));
            RC_ASSERT(matchesGlob(fields.back().first, holderGlob));
        }));
    }

    void matchesGlobsAsRedisDoes()
    {
        TestServer server;
        const QByteArrayList names{"a", "b", "ab", "ba", "abab", "aab", "a*", "[a]", "a\\", "-", "^", "]", "?b", "c"};
        for (const auto& name : names)
            server.call("SET", name, 1);
        const auto globs =
            rc::gen::resize(7, rc::gen::container<std::string>(rc::gen::elementOf(std::string("aabb**?[[]]^-\\c"))));
        QVERIFY(rc::check([&] {
            for (int trial = 0; trial < 20; ++trial) {
                const auto glob = QByteArray::fromStdString(*globs);
                const auto found = server.call("KEYS", glob).elements;
                for (const auto& name : names) {
                    const bool byRedis = std::ranges::count(found, name, &redis::Reply::bytes) > 0;
                    RC_ASSERT(matchesGlob(name, glob) == byRedis);
                }
            }
        }));
    }

    void readsBytesInATypedGlob()
    {
        QCOMPARE(globFromText(R"(a\x00\x2a*\\x41\[)"), QByteArray("a\0\\**\\\\x41\\[", 12));
    }

    void readsProgressFromTheCursor()
    {
        QCOMPARE(progressAt(0b001), 0.5);
        QCOMPARE(progressAt(0b100), 0.125);
        QCOMPARE(progressAt(0b011), 0.75);
    }
};

LOCKSCOPE_TEST(TestDecoding)

} // namespace lockscope::testing

#include "TestDecoding.moc"
