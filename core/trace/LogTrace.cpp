#include "lockscope/trace/LogTrace.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/base/text/Units.h"
#include "lockscope/trace/decode/Decoder.h"
#include "lockscope/trace/decode/LineReader.h"
#include "lockscope/trace/follow/Analyzer.h"

#include <QFileInfo>

namespace lockscope::trace {

namespace {

/// What redis-cli and a terminal add to a log.
bool isChatter(std::string_view line)
{
    return line.empty() || line == "OK" || line == "^C" || line.starts_with("Warning: Using a password")
        || line.starts_with("Entering monitor mode");
}

/// One log, a command at a time.
class LogCursor {
public:
    LogCursor(const MonitorLog& log, const inspect::RuleTable& rules, Analyzer& analyzer)
        : m_name(log.name)
        , m_reader(*log.device)
        , m_decoder(rules, [&analyzer](const Operation& operation) { analyzer.add(operation); })
    {
        readLine();
    }

    [[nodiscard]] Duration nextTime() const { return m_hasLine ? m_line.at : Duration::max(); }
    [[nodiscard]] qint64 lines() const { return m_goodLines; }

    /// That of a quiet server has only its `OK`.
    [[nodiscard]] bool isNoLog() const
    {
        return m_goodLines == 0 && (m_reader.number() == 0 || !whatIsWrong().isEmpty());
    }

    /// With the commands that it ran, if it is a script.
    void decodeCommand()
    {
        m_decoder.add(m_line);
        while (readLine() && m_line.isInScript())
            m_decoder.add(m_line);
        m_decoder.endScript(m_hasLine);
    }

    /// Empty if nothing is. It never quotes the log, which has every client's data.
    [[nodiscard]] QString whatIsWrong() const
    {
        if (m_reader.hasFailed())
            return Tr::tr("%1 could not be read past line %2.").arg(m_name).arg(m_reader.number());
        if (m_badLines == 0 && m_goesBackAt != 0)
            return Tr::tr("Time goes back in line %2 of %1.").arg(m_name, QString::number(m_goesBackAt));
        if (m_badLines == 0)
            return {};
        const auto first = Tr::tr("Line %2 of %1 is damaged or cut off.").arg(m_name, QString::number(m_firstBadLine));
        return m_badLines == 1 ? first : Tr::tr("%1 Bad lines in all: %2.").arg(first, formatCount(m_badLines));
    }

private:
    /// As after `tail -c`. The rest of the line would date the trace's start decades back.
    [[nodiscard]] bool hasLostItsFirstDigits() const { return m_reader.number() == 1 && m_line.at < 1'000'000'000s; }

    bool readLine()
    {
        while (const auto text = m_reader.next()) {
            if (!m_reader.wasTooLong() && m_line.parse(*text) && !hasLostItsFirstDigits()) {
                if (m_line.at < m_latest - 1s && m_goesBackAt == 0)
                    m_goesBackAt = m_reader.number();
                m_latest = m_line.at;
                ++m_goodLines;
                return m_hasLine = true;
            }
            if (m_reader.wasTooLong() && m_line.parse(std::string(text->substr(0, text->find('"'))) + "\"\"")) {
                m_decoder.endScript(false);
            } else if (!isChatter(*text)) {
                m_decoder.endScript(false);
                m_firstBadLine = m_badLines++ == 0 ? m_reader.number() : m_firstBadLine;
            }
        }
        return m_hasLine = false;
    }

    QString m_name;
    LineReader m_reader;
    Decoder m_decoder;
    MonitorLine m_line;
    bool m_hasLine = false;
    Duration m_latest{};
    qint64 m_goodLines = 0;
    qint64 m_badLines = 0;
    qint64 m_firstBadLine = 0;
    qint64 m_goesBackAt = 0;
};

} // namespace

Result<TraceResult> traceLogs(const std::vector<MonitorLog>& logs, const inspect::RuleTable& rules,
                              const QByteArray& match, const std::stop_token& stop)
{
    Analyzer analyzer(match);
    std::deque<LogCursor> cursors;
    for (const auto& log : logs) {
        const auto& cursor = cursors.emplace_back(log, rules, analyzer);
        if (cursor.isNoLog()) {
            return fail(ErrorCode::InvalidInput,
                        Tr::tr("%1 has no line of MONITOR. Save a log with: redis-cli monitor > FILE").arg(log.name));
        }
    }
    while (!cursors.empty() && !stop.stop_requested()) {
        auto& next = *std::ranges::min_element(cursors, {}, &LogCursor::nextTime);
        if (next.nextTime() == Duration::max())
            break;
        analyzer.advanceTo(next.nextTime());
        next.decodeCommand();
    }
    auto result = analyzer.finish();
    QStringList reasons;
    for (const auto& cursor : cursors) {
        result.facts.commands += cursor.lines();
        reasons << cursor.whatIsWrong();
    }
    if (stop.stop_requested())
        reasons << Tr::tr("It was stopped before the end.");
    reasons.removeAll(QString());
    result.facts.incompleteBecause = reasons.join(' ');
    return result;
}

Result<TraceResult> traceFiles(const QStringList& paths, const inspect::RuleTable& rules, const QByteArray& match,
                               const std::stop_token& stop)
{
    std::deque<QFile> files;
    std::vector<MonitorLog> logs;
    for (const auto& path : paths) {
        auto& file = files.emplace_back(path);
        const auto name = path == "-" ? Tr::tr("the standard input") : escaped(path.toUtf8());
        const auto mode = QIODevice::ReadOnly | QIODevice::Unbuffered;
        if (!(path == "-" ? file.open(0, mode) : file.open(mode)))
            return fail(ErrorCode::InvalidInput, Tr::tr("Cannot read %1: %2").arg(name, file.errorString()));
        logs.push_back({name, &file});
    }
    return traceLogs(logs, rules, match, stop);
}

QString labelOfLogs(const QStringList& paths)
{
    QStringList names;
    for (const auto& path : paths)
        names << (path == "-" ? Tr::tr("the standard input") : escaped(QFileInfo(path).fileName().toUtf8()));
    return names.join(", ");
}

} // namespace lockscope::trace
