#include "Cli.h"
#include "support/Scratch.h"
#include "support/StoredLocks.h"

#include <QRegularExpression>
#include <QXmlStreamReader>

namespace lockscope::testing {

/// What names a lock, an owner, a client or a run stays text, whichever command prints or exports it.
class TestHostileNames : public QObject {
    Q_OBJECT

    /// A formula, HTML, Markdown and a way out of quotes.
    const QString m_markup = "=1+1;@a,\"<img src=x>[b](c)|evil";
    /// With a terminal's escapes, a line of its own and a reversal, as the command line takes them.
    const QString m_spelled = m_markup + R"(\x1b]0;t\x07\x1b[2J\xc2\x9b\x0d\x0a=2\xe2\x80\xae)";
    const QByteArray m_bytes =
        m_markup.toUtf8() + "\x1b]0;t\x07\x1b[2J\xc2\x9b\r\n=2" + QString(QChar(0x202e)).toUtf8();
    const QString m_raw = QString::fromUtf8(m_bytes);

    TestServer m_server;
    QTemporaryDir m_folder;

    /// What a terminal, a spreadsheet or a browser would act on. Empty if there is nothing.
    static QString dangerIn(const QString& text, const QString& format)
    {
        static const QRegularExpression control(R"([^\P{Cc}\n\r]|\r(?!\n)|\x{202e}|\n=2)");
        static const QRegularExpression formula("(^|[,;\n])\"?[=@]");
        static const QRegularExpression tag("<img");
        static const QRegularExpression markdown(R"((?<!\\)(<img|\[b\]|\|evil))");
        static const QMap<QString, QRegularExpression> dangers{
            {"csv", formula}, {"html", tag}, {"junit", tag}, {"markdown", markdown}};
        for (const auto& danger : {control, dangers.value(format, control)}) {
            if (const auto match = danger.match(text); match.hasMatch())
                return text.mid(match.capturedStart(), 40).toUtf8().toPercentEncoding(" ").constData();
        }
        return {};
    }

    [[nodiscard]] QStringList on(const QStringList& arguments) const
    {
        return arguments + QStringList{"--url", m_server.server().urlWithPassword()};
    }

private Q_SLOTS:
    void initTestCase()
    {
        m_server.call("HSET", m_bytes, ada, 1);
        storeWaiter(m_server, m_bytes, ben);
        storeWaiter(m_server, m_bytes, m_bytes);
        m_server.call("SET", m_bytes + ":job", m_bytes);
        m_server.call("SET", m_bytes + ":data", 1);
        VERIFY_STATUS(runCli({"rules", "add", "*:job"}), 0);
        VERIFY_STATUS(runCli({"rules", "add", m_raw + "?ignored", "--ignore"}), 0);
        VERIFY_STATUS(runCli({"nickname", QString::fromLatin1(ada), m_raw}), 0);
        VERIFY_STATUS(runCli(on({"watch", "--for", "1s"})), 0);
        VERIFY_STATUS(runCli(on({"release", m_spelled, "--owner", m_spelled, "--reason", m_raw, "--yes"})), 1);
    }

    void inEveryCommand_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("format");
        const auto rows = [](const char* title, const QStringList& arguments, const QStringList& formats) {
            QTest::addRow("%s", title) << arguments << "";
            for (const auto& format : formats)
                QTest::addRow("%s, %s", title, qPrintable(format)) << arguments + QStringList("--" + format) << format;
        };
        const auto release = [&](const QStringList& what) {
            return on(QStringList{"release", "--reason", m_raw} + what);
        };
        rows("list", on({"list"}), {"json", "csv"});
        rows("patterns", on({"list", "--group-by", "pattern"}), {"json", "csv"});
        rows("clients", on({"list", "--group-by", "client"}), {"json", "csv"});
        rows("search", on({"list", "--owner", m_raw}), {"json"});
        rows("no match", on({"list", "--owner", m_raw + "absent"}), {"json"});
        rows("show", on({"show", m_spelled}), {"json", "markdown"});
        rows("show a string", on({"show", m_spelled + ":job"}), {"json", "markdown"});
        rows("show no lock", on({"show", m_spelled + ":data"}), {});
        rows("watch", on({"watch", "--all", "--for", "500ms"}), {"json"});
        rows("check", on({"check", "--observe", "100ms"}), {"json", "prometheus"});
        rows("exec", {"exec", "--url", m_server.server().urlWithPassword(), "job", "--", m_raw}, {});
        rows("history", {"history"}, {"json", "csv"});
        rows("timeline", {"history", m_spelled + ":job", "--timeline"}, {});
        rows("audit", {"audit"}, {"json", "csv"});
        rows("refused release", release({m_spelled, "--owner", m_spelled, "--yes"}), {"json"});
        rows("preview", release({"--client", QString::fromLatin1(ada.left(36))}), {});
        rows("nickname", {"nickname", m_spelled, m_raw}, {"json"});
        rows("rules", {"rules"}, {"json"});
        rows("unknown word", {m_raw}, {});
        rows("bad value", on({"list", "--observe", m_raw}), {});
        rows("unknown connection", {"list", "--connection", m_raw}, {});
        rows("unknown scenario", {"run", QString(m_raw).remove(u'@')}, {});
        rows("bad setting", {"run", "fair", "--set", m_raw}, {});
        rows("absent result", {"report", m_raw}, {});
    }

    void inEveryCommand()
    {
        QFETCH(const QStringList, arguments);
        QFETCH(const QString, format);
        const auto result = runCli(arguments);
        VERIFY_CONTAINS(result.out + result.err, "src=x");
        QCOMPARE(dangerIn(result.out, format), "");
        QCOMPARE(dangerIn(result.err, {}), "");
    }

    void inEveryReportOfARun()
    {
        const QStringList formats{"out", "html", "csv", "junit"};
        QStringList arguments{"run", "unlocked", "--set", "duration=300ms", "--set", "keys=1"};
        for (const auto* key : {"name=", "group.0.name=", "key="})
            arguments << "--set" << key + m_markup;
        for (const auto& format : formats)
            arguments << "--" + format << m_folder.filePath(format);
        const auto run = runCli(arguments);
        VERIFY_STATUS(run, 1);
        const auto saved = m_folder.filePath("out");
        VERIFY_STATUS(runCli({"compare", saved, saved, "--html", m_folder.filePath("both")}), 0);

        const auto textOf = [&](const QString& file) {
            return QString::fromUtf8(fileContents(m_folder.filePath(file)));
        };
        for (const auto& format : formats)
            QCOMPARE(dangerIn(textOf(format), format), "");
        QCOMPARE(dangerIn(textOf("both"), "html"), "");
        VERIFY_CONTAINS(textOf("html"), "&lt;img src=x&gt;");
        QXmlStreamReader xml(textOf("junit"));
        while (!xml.atEnd())
            xml.readNext();
        QCOMPARE(xml.errorString(), "");

        arguments << "--set" << "name=a\x1b[2J";
        VERIFY_STATUS(runCli(arguments), 2);
    }
};

LOCKSCOPE_TEST(TestHostileNames)

} // namespace lockscope::testing

#include "TestHostileNames.moc"
