#include "lockscope/inspect/recording/RecordingWriter.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/base/text/Language.h"
#include "lockscope/inspect/history/Database.h"
#include "lockscope/inspect/monitoring/IncidentDetector.h"
#include "lockscope/inspect/text/Text.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace lockscope::inspect {

namespace {

RecordedSpan spanOf(const Snapshot& snapshot, TimePoint moment, qint64 timeMs)
{
    const InEnglish inEnglish;
    const auto& status = snapshot.status;
    const auto cause = whyUnobservable(status, moment);
    if (status.isStaleAt(moment))
        return {.fromMs = timeMs, .toMs = timeMs, .visibility = Visibility::Nothing, .cause = cause.value_or("")};

    RecordedSpan span{timeMs, timeMs, Visibility::All, snapshot.overview.of(LockHealth::Stuck),
                      snapshot.overview.waiting};
    if (!snapshot.overview.isComplete) {
        const auto reasons = limitationsOf(status) + warningsOf(status, moment);
        span.visibility = Visibility::Part;
        span.cause = cause.value_or(reasons.isEmpty() ? Tr::tr("Not all keys had been scanned.") : reasons.join(' '));
    }
    return span;
}

QVariantList columnsOf(const Incident& incident)
{
    QJsonArray steps;
    for (const auto& step : incident.steps)
        steps << QJsonObject{{"time_ms", step.timeMs},
                             {"problem", step.problem},
                             {"owner", escaped(step.owner)},
                             {"waiting", step.waiting}};
    // Qt binds a null string as NULL.
    return {incident.fromMs,
            incident.name.has_value(),
            QString("") + escaped(incident.name.value_or("")),
            nameOf(incident.state, Incident::stateNames),
            incident.toMs,
            incident.heldSinceMs,
            QString::fromUtf8(QJsonDocument(steps).toJson(QJsonDocument::Compact))};
}

} // namespace

RecordingWriter::RecordingWriter(RecordingOptions options)
    : m_options(std::move(options))
    , m_lockFile(m_options.path + ".lock")
{
    // Qt removes an old lock file only if no live process has it locked. Its process id would say nothing in a
    // container.
    m_lockFile.setStaleLockTime(1ms);
}

Result<> RecordingWriter::open()
{
    if (m_isOpen)
        return {};
    QDir().mkpath(QFileInfo(m_options.path).path());
    const auto schema = recordingSchema();
    if (!m_lockFile.isLocked() && !m_lockFile.tryLock()) {
        const bool isInUse = m_lockFile.error() == QLockFile::LockFailedError;
        return fail(isInUse ? ErrorCode::Refused : ErrorCode::Storage,
                    schema.refusal.arg(escaped(m_options.path.toUtf8()),
                                       isInUse ? Tr::tr("another lockscope is writing to it")
                                               : Tr::tr("its folder cannot be written to, or the disk is full")));
    }
    auto opened = Database::write(m_options.path, schema, [this](Database& database) { return takeOver(database); });
    m_isOpen = opened.has_value();
    return opened;
}

Result<> RecordingWriter::takeOver(Database& database)
{
    const QVariantList identity{m_options.server, escaped(m_options.match)};
    QVariantList found;
    const auto readHead = [&](const QSqlQuery& row) {
        found = {row.value(0), row.value(1)};
        m_lastMs = row.value(2).toLongLong();
        return false;
    };
    return database.forEachRow("SELECT * FROM watch", {}, readHead).and_then([&]() -> Result<> {
        if (found.isEmpty())
            return database.execute("INSERT INTO watch VALUES (?, ?, 0, 0, 0)", identity);
        if (found != identity)
            return fail(ErrorCode::Storage, Tr::tr("it is of the names “%1” on %2")
                                                .arg(printable(found[1].toString()), printable(found[0].toString())));
        return database.execute("UPDATE incidents SET state = 'unwatched', to_ms = ? WHERE state = 'open'", {m_lastMs});
    });
}

Result<> RecordingWriter::append(const Snapshot& snapshot, const QList<Incident>& incidents, TimePoint moment,
                                 qint64 timeMs)
{
    constexpr size_t mostUnwritten = 200'000;
    for (const auto& incident : incidents) {
        if (m_unwritten.size() < mostUnwritten)
            m_unwritten.insert_or_assign({incident.fromMs, incident.name}, incident);
    }
    // Someone may have moved it away, to start a new one.
    m_isOpen = m_isOpen && QFileInfo(m_options.path).size() > 0;
    if (!m_isOpen || timeMs - m_lastMs > longestPauseMs)
        m_span.reset();
    if (auto opened = open(); !opened)
        return opened;
    if (timeMs < m_lastMs - longestPauseMs)
        return fail(ErrorCode::Storage,
                    recordingSchema().refusal.arg(escaped(m_options.path.toUtf8()),
                                                  Tr::tr("it has moments that are later than this machine's clock")));
    if (timeMs <= m_lastMs)
        return {};

    const auto span = spanOf(snapshot, moment, timeMs);
    if (!m_span || span.visibility == Visibility::Nothing)
        m_encoder.reset();
    auto written = Database::write(m_options.path, recordingSchema(), [&](Database& database) {
        return makeRoom(database)
            .and_then([&] {
                return span.visibility == Visibility::Nothing ? Result<>()
                                                              : writeFrame(database, snapshot, moment, timeMs);
            })
            .and_then([&] { return writeSpan(database, span); })
            .and_then([&] { return writeIncidents(database); });
    });
    if (written) {
        m_lastMs = timeMs;
        m_unwritten.clear();
    } else {
        m_span.reset();
    }
    return written;
}

Result<> RecordingWriter::writeSpan(Database& database, const RecordedSpan& span)
{
    const auto figuresOf = [](const RecordedSpan& one) { return std::tie(one.visibility, one.stuck, one.waiting); };
    Result<> done;
    if (m_span)
        done = database.execute("UPDATE spans SET to_ms = ? WHERE from_ms = (SELECT max(from_ms) FROM spans)",
                                {span.toMs});
    if (done && (!m_span || figuresOf(*m_span) != figuresOf(span))) {
        done = database.execute(
            "INSERT INTO spans VALUES (?, ?, ?, ?, ?, ?)",
            {span.fromMs, span.toMs, nameOf(span.visibility, visibilityNames), span.stuck, span.waiting, span.cause});
    }
    m_span = span;
    return done.and_then([&] {
        return database.execute("UPDATE watch SET last_ms = ?, last_span_ms = (SELECT max(from_ms) FROM spans), "
                                "last_frame_ms = (SELECT coalesce(max(time_ms), 0) FROM frames)",
                                {span.toMs});
    });
}

Result<> RecordingWriter::writeFrame(Database& database, const Snapshot& snapshot, TimePoint moment, qint64 timeMs)
{
    // Room is made a key frame at a time.
    const bool isKey = !m_encoder || m_encoder->needsKeyFrame() || m_bytesSinceKey > m_options.mostBytes / 10;
    if (!m_encoder)
        m_encoder.emplace();
    const auto frame = m_encoder->encode(snapshot, moment, timeMs, isKey);
    if (frame.isEmpty())
        return {};
    m_bytesSinceKey = isKey ? 0 : m_bytesSinceKey + frame.size();
    return database.execute("INSERT INTO frames VALUES (?, ?)", {timeMs, frame}).and_then([&] {
        return isKey ? database.execute("INSERT INTO key_frames VALUES (?)", {timeMs}) : Result<>();
    });
}

Result<> RecordingWriter::writeIncidents(Database& database)
{
    for (const auto& [key, incident] : m_unwritten) {
        if (auto done =
                database.execute("INSERT OR REPLACE INTO incidents VALUES (?, ?, ?, ?, ?, ?, ?)", columnsOf(incident));
            !done)
            return done;
    }
    return {};
}

/// It leaves a tenth free for the next write.
Result<> RecordingWriter::makeRoom(Database& database) const
{
    const QStringList deletions{"DELETE FROM frames WHERE time_ms < ?", "DELETE FROM key_frames WHERE time_ms < ?",
                                "DELETE FROM spans WHERE from_ms < (SELECT max(from_ms) FROM spans WHERE from_ms <= ?)",
                                "UPDATE spans SET from_ms = ? WHERE from_ms = (SELECT min(from_ms) FROM spans)",
                                "DELETE FROM incidents WHERE to_ms < ? AND state <> 'open'"};
    while (true) {
        const auto used = database.usedBytes();
        if (!used || *used <= m_options.mostBytes / 10 * 9)
            return used.map([](qint64) {});
        const auto cutMs = database.number("SELECT time_ms FROM key_frames ORDER BY time_ms LIMIT 1 OFFSET 1");
        if (!cutMs || *cutMs == 0)
            return cutMs.map([](qint64) {});
        for (const auto& statement : deletions) {
            if (auto done = database.execute(statement, {*cutMs}); !done)
                return done;
        }
    }
}

} // namespace lockscope::inspect
