#include "lockscope/inspect/Glob.h"
#include "lockscope/inspect/formats/Framing.h"
#include "lockscope/inspect/formats/Rules.h"
#include "lockscope/inspect/formats/UserRules.h"
#include "support/Scratch.h"
#include "support/Testing.h"

#include <QStringEncoder>

#include <rapidcheck.h>

namespace lockscope::testing {

using namespace inspect;

/// The user's file of lock rules.
class TestRules : public QObject {
    Q_OBJECT

    /// The library, with a `?` for a guess, or nothing.
    static QString told(const RuleTable& rules, const QByteArray& name, const QByteArray& value = "x y z")
    {
        const auto match = rules.isWorthReading(name) ? rules.match(name, Kind::String, {value}, false) : std::nullopt;
        return match ? match->library->name + (match->isGuess ? "?" : "") : QString();
    }

    [[nodiscard]] QString path() const { return m_folder.filePath("new/lock-rules.toml"); }

    QTemporaryDir m_folder;

private Q_SLOTS:
    void init() { QFile::remove(path()); }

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
        QCOMPARE(told({}, "lock:a", token), "python-redis-lock?");
        const auto rules = addRule({.glob = "*lock*"}, path()).value();
        QCOMPARE(told(rules, "lock:a", token), "python-redis-lock");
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
