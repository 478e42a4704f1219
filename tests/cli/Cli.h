#pragma once

#include <QJsonArray>
#include <QJsonObject>
#include <QProcess>

namespace lockscope::testing {

struct CliResult {
    /// -1 if it crashed or did not end.
    int status = -1;
    QString out;
    QString err;

    /// Empty unless standard output is exactly one JSON object.
    [[nodiscard]] QJsonObject json() const;
};

/// The real lockscope-cli, running. Waiting for it keeps the test's own event loop going.
class CliProcess {
public:
    /// `environment` has entries such as `NAME=value`, which are added to the test's own.
    explicit CliProcess(const QStringList& arguments, const QStringList& environment = {});
    /// On a pseudo-terminal, so that both streams arrive as `out`.
    [[nodiscard]] static std::unique_ptr<CliProcess> onTerminal(const QStringList& arguments);
    /// All at once under GNU parallel, with `{}` in the arguments standing for 0 to `count` - 1.
    [[nodiscard]] static std::unique_ptr<CliProcess> inParallel(const QStringList& arguments, int count);
    /// Started by another program, such as `prlimit --cpu=1`.
    [[nodiscard]] static std::unique_ptr<CliProcess> under(const QStringList& starter, const QStringList& arguments);
    ~CliProcess();
    Q_DISABLE_COPY_MOVE(CliProcess)

    /// Waits until either stream has shown the text.
    [[nodiscard]] bool waitFor(const QString& text);
    void type(const QByteArray& input);
    void sendSignal(int number);
    [[nodiscard]] qint64 processId() const { return m_process.processId(); }

    [[nodiscard]] CliResult soFar();
    /// Waits for its end.
    [[nodiscard]] CliResult finish();

private:
    CliProcess(const QString& program, const QStringList& arguments, const QStringList& environment);

    QProcess m_process;
    QByteArray m_out;
    QByteArray m_err;
};

[[nodiscard]] CliResult runCli(const QStringList& arguments, const QStringList& environment = {});

} // namespace lockscope::testing

#define VERIFY_STATUS(result, expected)                                                                                \
    do {                                                                                                               \
        const auto& ended = (result);                                                                                  \
        QVERIFY2(ended.status == (expected),                                                                           \
                 qPrintable(QString("status %1\n%2%3").arg(ended.status).arg(ended.out, ended.err)));                  \
    } while (false)

#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const auto& searched = (text);                                                                                 \
        QVERIFY2(searched.contains(part), qPrintable(searched));                                                       \
    } while (false)
