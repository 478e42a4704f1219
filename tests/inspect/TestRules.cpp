#include "lockscope/inspect/formats/RuleFile.h"
#include "lockscope/inspect/formats/Rules.h"
#include "lockscope/inspect/model/Framing.h"
#include "lockscope/inspect/model/Glob.h"
#include "support/Scratch.h"
#include "support/Testing.h"

#include <QStringEncoder>

#include <rapidcheck.h>

namespace lockscope::testing {

using namespace inspect;

/// The built-in lock rules, and the user's file of them.
class TestRules : public QObject {
    Q_OBJECT

    /// The library, with a `?` for a guess, or nothing.
    static QString told(const RuleTable& rules, const QByteArray& name, const QByteArray& value = "x y z",
                        bool expires = false)
    {
        const auto match =
            rules.isWorthReading(name) ? rules.match(name, LockType::String, {value}, expires) : std::nullopt;
        return match ? match->library->name + (match->isGuess ? "?" : "") : QString();
    }

    [[nodiscard]] QString path() const { return m_folder.filePath("new/lock-rules.toml"); }

    QTemporaryDir m_folder;

private Q_SLOTS:
    void init() { QFile::remove(path()); }

    void findsALockWordInACompound()
    {
        for (const auto* name : {"joblock:1", "mylock", "distlock", "ORDERLOCK_7", "cronjoblock", "dblock", "synclock",
                                 "runlock", "applocks:7", "filemutex", "lockkey", "redlock"})
            QVERIFY2(told({}, name, "1") == "Plain value?", name);
        for (const auto* name : {"block:7", "blocks", "adblock", "datablock:7", "ipblock", "clock", "wallclock",
                                 "unlock:7", "autounlock", "flock", "deadlocks", "padlock:7", "Sherlock", "locked",
                                 "locker:7", "lockout", "loginlock:ada", "accountlock:ada", "rlflx:lock:ada"})
            QVERIFY2(!RuleTable().match(name, LockType::String, {"1"}, true), name);
    }

    void claimsNoMoreThanAKeyShows_data()
    {
        QTest::addColumn<QByteArray>("name");
        QTest::addColumn<QByteArray>("value");
        QTest::addColumn<QString>("library");
        const auto row = [](const QByteArray& name, const QByteArray& value, const QString& library = {}) {
            QTest::newRow(name.constData()) << name << value << library;
        };
        const QByteArray uuid = "8f14e45f-ceea-467f-a0e6-0c8b2f3d9a11";
        const auto hex = QByteArray(uuid).replace('-', "");
        const auto bytes = QByteArray::fromHex("9c00f3415be2078ad1ff20c46e11b7a0");
        row("login~lock", "", "Spring cache");
        row("older~lock", "locked", "Spring cache");
        row("oldest~lock", "oldest~lock", "Spring cache");
        row("users::door~lock", "");
        row("_lockapp:login|ada", hex, "dogpile.cache");
        row("_lock:mail", hex, "Random token?");
        row("_lockout:ada", hex);
        row("_lockuser:7", "ada");
        row("{PHPREDIS_CLUSTER_SESSION:k3x}_LOCK", hex, "phpredis");
        row("session:k3x_LOCK", "web-1|42", "phpredis or similar?");
        row("sess:k3x_LOCK", hex, "Random token?");
        row("PHPREDIS_SESSION:k3x_LOCK", R"(user|i:7;)");
        row("PHPREDIS_CLUSTER_SESSION:lock", "ada");
        row("redlock-stock", uuid, "Redlock");
        row("redlock:bytes", bytes + "1234", "Redlock?");
        row("lock:bytes", bytes, "python-redis-lock or similar?");
        row("shop:mutex:mail", uuid, "redis-semaphore or similar?");
        row("bull:mail:7:lock", uuid, "Bull or BullMQ");
        row("{bull}:mail:7:lock", uuid + ":3", "BullMQ");
        row("shop:mail:7:lock", uuid + ":3", "UUID and number?");
        row("qo_tasks.mail", "1798791621", "celery-once?");
        row("laravel:framework/schedule-" + QByteArray(40, 'a'), "b:1;", "Laravel");
        row("laravel:framework/schedule-" + QByteArray(40, 'a') + "0930", "b:1;");
        row("lock:Billing::InvoiceJob", uuid, "Random token?");
        row("lock::7", uuid);
        row("lock:capitals", uuid.toUpper(), "UUID token?");
        row("lock:noted", uuid + " since 9 on web-1", "Random token?");
        row("lock:metadata", R"(q83vEjRWeJq83vEjRWeJqw{"job": 7})", "Random token?");
        row("lock:thread", "web-1:Thread-3 (run)", "Plain value?");
        row("lock:nanoseconds", "1798791621222333444", "Plain value?");
        row("lock:json", R"({"pid": 42, "host": "web-1"})", "Plain value?");
        row("lock:product", R"({"pid": 42, "brand": "Yale"})");
        row("lock:list", "[1,2]");
        row("lock:count", "17");
        row("lock:counter", "1", "Plain value?");
        row("userlock:7", uuid, "UUID token?");
    }

    void claimsNoMoreThanAKeyShows()
    {
        QFETCH(QByteArray, name);
        QFETCH(QByteArray, value);
        QTEST(told({}, name, value, true), "library");
    }

    void keepsTheLibrariesThatUsersRulesName()
    {
        for (const auto* name : {"BullMQ", "celery-once", "DistributedLock", "Hand-written", "Hangfire", "Laravel",
                                 "lock4j", "python-redis-lock", "RedBeat", "redis-py", "redis-semaphore", "RedLock.net",
                                 "ShedLock", "Spring Integration", "Symfony", "UUID token", "Random token"})
            QCOMPARE(told(addRule({.glob = "job:*", .library = name}, path()).value(), "job:7"), name);
    }

    void treatsAPatternAsLocks()
    {
        QCOMPARE(told(RuleTable::load(path()).value(), "job:7"), "");
        auto rules = addRule({.glob = " job:* "}, path()).value();
        QCOMPARE(told(rules, "job:7"), "String");
        QCOMPARE(told(rules, withJavaFraming("job:7")), "String");
        QCOMPARE(told(rules, "jobs"), "");

        VERIFY_OK(addRule({.glob = "job:result:*", .ignores = true}, path()));
        VERIFY_OK(addRule({.glob = "job:result:*", .ignores = true}, path()));
        QCOMPARE(fileContents(path()).count("[[rule]]"), 2);
        rules = RuleTable::load(path()).value();
        QCOMPARE(told(rules, "job:result:7"), "");
        QCOMPARE(told(rules, "job:7"), "String");

        QCOMPARE(told(removeRule("job:*", path()).value(), "job:7"), "");
        QCOMPARE(codeOf(removeRule("job:*", path())), ErrorCode::InvalidInput);
    }

    void aRuleSettlesAGuessAndKeepsItsWakeUp()
    {
        const QByteArray token = "q83vEjRWeJq83vEjRWeJq83v";
        QCOMPARE(told({}, "lock:a", token), "python-redis-lock or similar?");
        const auto rules = addRule({.glob = "*lock*"}, path()).value();
        QCOMPARE(told(rules, "lock:a", token), "python-redis-lock or similar");
        QCOMPARE(told(rules, "redisson_lock_token:{a}", "1"), "");
        QCOMPARE(told(addRule({.glob = "app:*", .library = "spring integration"}, path()).value(), "app:a"),
                 "Spring Integration");
    }

    void keepsTheFileAsItWasTyped()
    {
        const QByteArray typed =
            "# Ours\r\n\r\n# For the mailer\r\n[[rule]]\r\nnames = [\r\n  'mail:*',  # all\r\n]\r\n";
        putFile(path(), typed);
        QCOMPARE(codeOf(addRule({.glob = " *?"}, path())), ErrorCode::InvalidInput);
        QCOMPARE(codeOf(addRule({.glob = "a*", .library = "none"}, path())), ErrorCode::InvalidInput);
        QVERIFY(rc::check([&](const std::string& any) {
            const auto name = "k" + QByteArray::fromStdString(any) + "k:7";
            const auto glob = suggestedGlob(name);
            RC_ASSERT(told(addRule({.glob = glob}, path()).value(), name) == "String");
            RC_ASSERT(removeRule(glob, path()).has_value());
            RC_ASSERT(fileContents(path()) == typed);
        }));
    }

    void suggestsNoRuleThatDropsTheLockWord()
    {
        QCOMPARE(suggestedGlob(":1:lock-report"), ":1:lock-report");
        QCOMPARE(suggestedGlob("app:report:lock"), "app:report:lock");
        QCOMPARE(suggestedGlob("app:lock:7"), "app:lock:*");
        QCOMPARE(suggestedGlob("job:7"), "job:*");
    }

    void readsAFileInAnyUnicodeEncoding()
    {
        for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE}) {
            putFile(path(),
                    QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(QString("[[rule]]\r\nnames = 'é:*'")));
            QCOMPARE(told(RuleTable::load(path()).value(), "é:1"), "String");
        }
    }

    void refusesABadFileAndLeavesIt_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, const QByteArray& text, const QString& message) {
            QTest::newRow(name) << text << message;
        };
        row("not TOML", "\n[[rule]\n", "line 2");
        row("newer", "version = 2\nnovelty = 1", "newer lockscope");
        row("a typing error", "[[rule]]\nnames = 'a*'\nignor = true", "line 3: “ignor” is not a key");
        row("no condition", "[[rule]]\nguess = true", "line 1: A rule needs");
        row("every name", "[[rule]]\nnames = ['*']", "line 2: A name pattern needs");
        row("no names", "[[rule]]\nnames = []", "one or more");
        row("text for a flag", "[[rule]]\nnames = 'a*'\nignore = 'yes'", "true or false");
        row("a bad value", "[[rule]]\nnames = 'a*'\nvalue = '('", "line 3: value is no regular expression");
        row("a hash", "[[rule]]\nnames = 'a*'\ntype = 'hash'", "string, set, sorted-set");
        row("single brackets", "[rule]\nnames = 'a*'", "[[rule]]");
        row("Latin-1", "# caf\xe9 \n", "UTF-8");
        row("huge", QByteArray(300'000, '#'), "256 KiB");
    }

    void refusesABadFileAndLeavesIt()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, message);
        const auto error = errorOf(addRule({.glob = "job:*"}, putFile(path(), text)));
        QVERIFY2(error.contains(message) && error.contains(path()), qPrintable(error));
        QCOMPARE(errorOf(RuleTable::load(path())), error);
        QCOMPARE(fileContents(path()), text);
    }

    void aPatternsShortCutChangesNoAnswer()
    {
        const auto textOf = [](const char* letters) {
            return rc::gen::resize(6, rc::gen::container<std::string>(rc::gen::elementOf(std::string(letters))));
        };
        QVERIFY(rc::check([&] {
            for (int trial = 0; trial < 50; ++trial) {
                const auto glob = QByteArray::fromStdString(*textOf("aab**?[]\\"));
                const auto name = QByteArray::fromStdString(*textOf("aab]*"));
                RC_ASSERT(NamePattern(glob).matches(name) == matchesGlob(name, glob));
            }
        }));
    }
};

LOCKSCOPE_TEST(TestRules)

} // namespace lockscope::testing

#include "TestRules.moc"
