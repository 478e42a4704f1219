#include "cli/output/Console.h"

#include "lockscope/base/platform/Platform.h"

#include <QJsonDocument>

#include <cstdio>

namespace lockscope::cli {

namespace {

constexpr auto eraseLine = "\r\x1b[K";

bool writeTo(std::FILE* stream, const QByteArray& bytes)
{
    const auto size = static_cast<size_t>(bytes.size());
    return std::fwrite(bytes.constData(), 1, size, stream) == size && std::fflush(stream) == 0;
}

} // namespace

Console::Console()
    : m_showsProgress(platform::isTerminal(fileno(stderr)) && qgetenv("TERM") != "dumb")
{
}

void Console::print(const QString& text)
{
    write(text.toUtf8() + '\n');
}

void Console::printJson(const QJsonObject& document)
{
    write(QJsonDocument(document).toJson());
}

void Console::write(const QByteArray& bytes)
{
    clearProgress();
    if (m_output)
        m_output->write(bytes);
    else if (!writeTo(stdout, bytes))
        m_hasFailed = true;
}

void Console::writeInBackground()
{
    m_output.emplace(stdout);
    m_errors.emplace(stderr);
}

void Console::writeToErrors(const QByteArray& bytes)
{
    constexpr qsizetype longestBacklog = 1 << 20;
    if (!m_errors)
        writeTo(stderr, bytes);
    else if (m_errors->backlog() < longestBacklog)
        m_errors->write(bytes);
}

void Console::say(const QString& message)
{
    ask(message + '\n');
}

void Console::ask(const QString& question)
{
    clearProgress();
    writeToErrors(question.toUtf8());
}

void Console::showProgress(const QString& text)
{
    // A line that wraps could not be erased.
    constexpr qsizetype width = 79;
    if (!m_showsProgress || (m_progressShownAt && now() < *m_progressShownAt + 100ms))
        return;
    m_progressShownAt = now();
    writeToErrors(eraseLine + text.left(width).toUtf8());
}

void Console::clearProgress()
{
    if (std::exchange(m_progressShownAt, std::nullopt))
        writeToErrors(eraseLine);
}

} // namespace lockscope::cli
