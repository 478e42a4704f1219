#include "lockscope/base/text/Escaping.h"
#include "lockscope/base/text/Units.h"
#include "support/Testing.h"

#include <rapidcheck.h>

using namespace lockscope;
using namespace lockscope::testing;

class TestText : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void timesAndSizesAreReadAsPeopleWriteThem()
    {
        for (const auto* text : {u"2027-01-15T08:00:00Z", u" 2027-01-15 08:00z ", u"2027-01-15T09:00:00.000+01:00",
                                 u"2027-01-15T03:00-0500", u"2027-01-15T08:00:00,000123+00"})
            QCOMPARE(parseTime(text).value_or(0), 1'800'000'000'000);
        QCOMPARE(parseTime(u"2027-01-15T08:00").value_or(0), QDateTime({2027, 1, 15}, {8, 0}).toMSecsSinceEpoch());
        for (const auto* text : {u"", u"03:00", u"2027-02-30T00:00", u"2027-01-15T08:00:00 CET", u"15/01/2027"})
            QVERIFY(!parseTime(text));
        QCOMPARE(parseSize(u"1.5 GB").value_or(0), 1'500'000'000);
        QCOMPARE(parseSize(u"2mib").value_or(0), 2 << 20);
        QVERIFY(!parseSize(u"200") && !parseSize(u"-1GB"));
    }

    void escapesWhatATerminalWouldObey_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("text");
        QTest::newRow("plain") << QByteArray("order:{42}") << "order:{42}";
        QTest::newRow("UTF-8") << QByteArray("größe 锁 🔒") << "größe 锁 🔒";
        QTest::newRow("backslash") << QByteArray(R"(a\x41)") << R"(a\\x41)";
        QTest::newRow("colour code") << QByteArray("\x1b[31m\r\n") << R"(\x1b[31m\x0d\x0a)";
        QTest::newRow("zero byte") << QByteArray("a\0b", 3) << R"(a\x00b)";
        QTest::newRow("reversal") << QString(QChar(0x202e)).toUtf8() << R"(\xe2\x80\xae)";
        QTest::newRow("C1 control") << QByteArray("\xc2\x9b") << R"(\xc2\x9b)";
        QTest::newRow("Java serialisation") << QByteArray("\xac\xed") << R"(\xac\xed)";
        QTest::newRow("torn character") << QByteArray("a\xe9\x94") << R"(a\xe9\x94)";
        QTest::newRow("overlong") << QByteArray("\xc0\xaf") << R"(\xc0\xaf)";
        QTest::newRow("surrogate") << QByteArray("\xed\xa0\x80") << R"(\xed\xa0\x80)";
        QTest::newRow("byte-order mark") << QByteArray("\xef\xbb\xbfk") << QChar(QChar::ByteOrderMark) + QString("k");
    }

    void escapesWhatATerminalWouldObey()
    {
        QFETCH(const QByteArray, bytes);
        QFETCH(const QString, text);
        QCOMPARE(escaped(bytes), text);
        QCOMPARE(unescaped(text.toUtf8()).value(), bytes);
    }

    void anyBytesSurviveEscaping()
    {
        // Uniform bytes would almost never form a character or an escape.
        const auto piece = rc::gen::oneOf(
            rc::gen::resize(rc::kNominalSize, rc::gen::container<std::string>(1, rc::gen::arbitrary<char>())),
            rc::gen::element<std::string>("\\", "x", "4f", "é", "锁", "🔒", "\xc2", "\xef\xbb\xbf", "\xef\xbf\xbf"));
        QVERIFY(rc::check([&] {
            QByteArray bytes;
            for (const auto& part : *rc::gen::container<std::vector<std::string>>(piece))
                bytes += QByteArray::fromStdString(part);
            const auto text = escaped(bytes);
            RC_ASSERT(std::ranges::none_of(text, [](QChar c) { return c.category() == QChar::Other_Control; }));
            RC_ASSERT(unescaped(text.toUtf8()).value().toStdString() == bytes.toStdString());
        }));
    }

    void refusesAStrayBackslash()
    {
        for (const auto* text : {"\\", "a\\n", "\\x4", "\\xzz"})
            QCOMPARE(codeOf(unescaped(text)), ErrorCode::InvalidInput);
    }

    void readsDurationsAsPeopleTypeThem_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<Duration>("expected");
        QTest::newRow("milliseconds") << "250ms" << Duration(250ms);
        QTest::newRow("fraction") << "1.5s" << Duration(1500ms);
        QTest::newRow("no leading zero") << ".5m" << Duration(30s);
        QTest::newRow("spaces and capitals") << " 2 MIN\r\n" << Duration(2min);
        QTest::newRow("no-break space") << "3\u00a0s" << Duration(3s);
        QTest::newRow("micro sign") << "840 µs" << Duration(840us);
        QTest::newRow("bare zero") << "0" << Duration(0s);
    }

    void readsDurationsAsPeopleTypeThem()
    {
        QFETCH(const QString, text);
        QFETCH(const Duration, expected);
        const auto parsed = parseDuration(text);
        VERIFY_OK(parsed);
        QCOMPARE(parsed->count(), expected.count());
    }

    void refusesWhatIsNotADuration()
    {
        for (const auto* text : {"", "5", "ms", "-1s", "1,5s", "1e3s", "1s2ms", "nan s", "9000h", "3 weeks"})
            QVERIFY2(codeOf(parseDuration(QString(text))) == ErrorCode::InvalidInput, text);
        QCOMPARE(codeOf(parseDuration(QString(400, '9') + 's')), ErrorCode::InvalidInput);
        QVERIFY(!errorOf(parseDuration(u"\x1b[2J")).contains('\x1b'));
    }

    void aSpelledDurationReadsBack()
    {
        QVERIFY(rc::check([] {
            const auto unit = *rc::gen::element<Duration>(1ns, 1us, 1ms, 1s, 1min, 1h);
            const auto duration = unit * *rc::gen::inRange(0, 8000);
            RC_ASSERT(parseDuration(spellDuration(duration)).value().count() == duration.count());
        }));
    }

    void formatsFiguresForPeople()
    {
        QCOMPARE(spellDuration(90s), "90s");
        QCOMPARE(formatDuration(840us), "840 µs");
        QCOMPARE(formatDuration(999'600ns), "1.00 ms");
        QCOMPARE(formatDuration(12'440us), "12.4 ms");
        QCOMPARE(formatDuration(999'600us), "1.0 s");
        QCOMPARE(formatDuration(200s), "3 min 20 s");
        QCOMPARE(formatDuration(72h), "3 days");
        QCOMPARE(formatCount(1'234'567), "1,234,567");
        QCOMPARE(formatRate(1.0 / 60), "0.017/s");
        QCOMPARE(formatRate(0.42), "0.4/s");
        QCOMPARE(formatRate(3200), "3,200/s");
    }
};

LOCKSCOPE_TEST(TestText)
#include "TestText.moc"
