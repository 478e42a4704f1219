#include "Cli.h"
#include "support/Scratch.h"
#include "support/Testing.h"

namespace lockscope::testing {

/// Files that are too large, too deep or built to expand are refused by a program that has little memory and time.
class TestLimits : public QObject {
    Q_OBJECT

    static QStringList caps()
    {
        // AddressSanitizer maps terabytes for itself, and keeps what is freed.
        if constexpr (IS_SANITIZED == 1)
            return {"env", "ASAN_OPTIONS=hard_rss_limit_mb=1024", "prlimit", "--cpu=60"};
        return {"prlimit", QString("--data=%1").arg(128 << 20), "--cpu=10"};
    }

    static QStringList commandThatReads(const QString& path)
    {
        const auto name = QFileInfo(path).fileName();
        if (name == "scenario.toml")
            return {"run", path};
        if (name == "result.json")
            return {"report", path};
        if (name.startsWith("application"))
            return {"connections", "add", "imported", "--config", path};
        if (name == "connections.json")
            return {"connections"};
        return {name == "nicknames.json" ? "nickname" : "rules"};
    }

    /// Each line is `pattern` with its number, and the number before.
    static QByteArray numbered(int lines, const QByteArray& pattern)
    {
        QByteArray text;
        for (int line = 1; line <= lines; ++line)
            text +=
                QByteArray(pattern).replace("N", QByteArray::number(line)).replace("M", QByteArray::number(line - 1));
        return text;
    }

    [[nodiscard]] QString pathOfRow() const
    {
        QFETCH(const QString, file);
        return m_folder->filePath("lockscope/" + file);
    }

    [[nodiscard]] CliResult readUnderCaps() const
    {
        const QStringList atHome{"env", "XDG_CONFIG_HOME=" + m_folder->path()};
        return CliProcess::under(atHome + caps(), commandThatReads(pathOfRow()))->finish();
    }

    std::optional<QTemporaryDir> m_folder;

private Q_SLOTS:
    void init() { QDir(m_folder.emplace().path()).mkdir("lockscope"); }

    void aHugeFileIsNotRead_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("cause");
        for (const auto& [file, limit] : {std::pair("scenario.toml", "64 KiB"), std::pair("lock-rules.toml", "256 KiB"),
                                          std::pair("application.yml", "1 MiB"), std::pair("connections.json", "1 MiB"),
                                          std::pair("nicknames.json", "16 MiB"), std::pair("result.json", "256 MiB")})
            QTest::newRow(file) << file << QString("larger than %1").arg(limit);
    }

    void aHugeFileIsNotRead()
    {
        QFETCH(const QString, cause);
        QVERIFY(QFile::resize(putFile(pathOfRow(), {}), qint64{8} << 30));
        const auto result = readUnderCaps();
        VERIFY_STATUS(result, 2);
        VERIFY_CONTAINS(result.err, cause);
    }

    void anEndlessFileIsReadNoFurtherThanItsLimit_data()
    {
        QTest::addColumn<QString>("file");
        for (const auto* file : {"scenario.toml", "application.yml", "connections.json"})
            QTest::newRow(file) << file;
    }

    void anEndlessFileIsReadNoFurtherThanItsLimit()
    {
        QVERIFY(QFile::link("/dev/zero", pathOfRow()));
        const auto result = readUnderCaps();
        VERIFY_STATUS(result, 2);
        VERIFY_CONTAINS(result.err, "larger than");
    }

    void runningOutOfMemoryIsAnError()
    {
        if (!caps().join(u' ').contains("--data"))
            QSKIP("Under a sanitizer, no allocation fails.");
        const auto result = CliProcess::under(caps(), {"report", "/dev/zero"})->finish();
        VERIFY_STATUS(result, 2);
        VERIFY_CONTAINS(result.err, "not enough memory");
    }

    void aSmallFileCannotAskForMuch_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QByteArray>("contents");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* file, const char* title, const QByteArray& contents, const char* cause) {
            QTest::addRow("%s: %s", file, title) << file << contents << cause;
        };
        const auto many = [](const QByteArray& text, int times) { return text.repeated(times); };

        for (const auto* file : {"scenario.toml", "lock-rules.toml"}) {
            row(file, "lists", "a = " + many("[", 60'000), "nested");
            row(file, "tables", "a = " + many("{a=", 20'000), "nested");
            row(file, "dotted key", many("a.", 30'000) + "a = 1", "dots");
            row(file, "longest dotted key", many("a.", 4000) + "a = 1", "line 1");
        }
        row("scenario.toml", "groups", "duration = '1s'\n" + many("[[group]]\nlock = 'fair'\n", 2500), "64");
        row("scenario.toml", "contenders", "duration = '1s'\n[[group]]\nlock = 'fair'\nthreads = 2000000000",
            "200,000");
        for (const auto* file : {"connections.json", "nicknames.json", "result.json"})
            row(file, "lists", "{\"a\": " + many("[", 500'000), "nested");

        const auto* yaml = "application.yml";
        row(yaml, "lists", many("[", 100'000), "YAML");
        row(yaml, "maps", many("{a: ", 65) + '1' + many("}", 65), "nested");
        row(yaml, "aliases", "a0: &a0 x\n" + numbered(40, "aN: &aN {x: *aM, y: *aM}\n"), "aliases");
        row(yaml, "alias of itself", "a: &a {b: *a}", "nested");
        row(yaml, "documents", many("---\n", 200'000), "documents");
        row(yaml, "profiles", numbered(150, "---\nspring.profiles: pN\n"), "profiles");

        const auto* properties = "application.properties";
        row(properties, "placeholders",
            "spring.redis.host=${a15}\na0=x\n" + numbered(15, "aN=" + many("${aM}", 9) + '\n'), "expand too far");
        row(properties, "one list", numbered(900, "a[N]=" + many("x", 500) + '\n') + many("a[1]=\n", 90'000),
            "no Redis");
        row(properties, "active profiles",
            "spring.profiles.include=" + numbered(60'000, "pN,") + '\n'
                + many("#---\nspring.profiles=" + many("q,", 490) + '\n', 190),
            "profiles");
    }

    void aSmallFileCannotAskForMuch()
    {
        QFETCH(const QByteArray, contents);
        QFETCH(const QString, cause);
        putFile(pathOfRow(), contents);
        const auto result = readUnderCaps();
        VERIFY_STATUS(result, 2);
        VERIFY_CONTAINS(result.err, cause);
    }
};

LOCKSCOPE_TEST(TestLimits)

} // namespace lockscope::testing

#include "TestLimits.moc"
