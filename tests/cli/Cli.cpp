#include "Cli.h"

#include <QJsonDocument>
#include <QTest>

#include <csignal>

namespace lockscope::testing {

namespace {

constexpr int patienceMs = 60'000;

} // namespace

QJsonObject CliResult::json() const
{
    return QJsonDocument::fromJson(out.toUtf8()).object();
}

CliProcess::CliProcess(const QStringList& arguments, const QStringList& environment)
    : CliProcess(LOCKSCOPE_CLI, arguments, environment)
{
}

CliProcess::CliProcess(const QString& program, const QStringList& arguments, const QStringList& environment)
{
    auto variables = QProcessEnvironment::systemEnvironment();
    for (const auto& entry : environment)
        variables.insert(entry.section('=', 0, 0), entry.section('=', 1));
    m_process.setProcessEnvironment(variables);
    m_process.start(program, arguments);
    if (!m_process.waitForStarted())
        qFatal("%s: %s", qPrintable(program), qPrintable(m_process.errorString()));
}

std::unique_ptr<CliProcess> CliProcess::onTerminal(const QStringList& arguments)
{
    QString command = "exec";
    for (auto word : QStringList(LOCKSCOPE_CLI) + arguments)
        command += " '" + word.replace("'", R"('\'')") + "'";
    return std::unique_ptr<CliProcess>(
        new CliProcess("script", {"--quiet", "--return", "--command", command, "/dev/null"}, {"TERM=xterm"}));
}

std::unique_ptr<CliProcess> CliProcess::inParallel(const QStringList& arguments, int count)
{
    auto words = QStringList{"--jobs", QString::number(count), "--quote", LOCKSCOPE_CLI} + arguments << ":::";
    for (int index = 0; index < count; ++index)
        words << QString::number(index);
    return std::unique_ptr<CliProcess>(new CliProcess("parallel", words, {}));
}

std::unique_ptr<CliProcess> CliProcess::under(const QStringList& starter, const QStringList& arguments)
{
    const auto words = starter + QStringList(LOCKSCOPE_CLI) + arguments;
    return std::unique_ptr<CliProcess>(new CliProcess(words.front(), words.mid(1), {}));
}

CliProcess::~CliProcess()
{
    m_process.kill();
    m_process.waitForFinished();
}

bool CliProcess::waitFor(const QString& text)
{
    const auto hasShown = [&] {
        const auto result = soFar();
        return result.out.contains(text) || result.err.contains(text);
    };
    return QTest::qWaitFor([&] { return hasShown() || m_process.state() == QProcess::NotRunning; }, patienceMs)
        && hasShown();
}

void CliProcess::type(const QByteArray& input)
{
    m_process.write(input);
}

void CliProcess::sendSignal(int number)
{
    if (m_process.state() == QProcess::Running)
        ::kill(static_cast<pid_t>(m_process.processId()), number);
}

CliResult CliProcess::soFar()
{
    m_out += m_process.readAllStandardOutput();
    m_err += m_process.readAllStandardError();
    return {.out = QString::fromUtf8(m_out), .err = QString::fromUtf8(m_err)};
}

CliResult CliProcess::finish()
{
    const bool ended = QTest::qWaitFor([this] { return m_process.state() == QProcess::NotRunning; }, patienceMs);
    auto result = soFar();
    if (ended && m_process.exitStatus() == QProcess::NormalExit)
        result.status = m_process.exitCode();
    return result;
}

CliResult runCli(const QStringList& arguments, const QStringList& environment)
{
    return CliProcess(arguments, environment).finish();
}

} // namespace lockscope::testing
