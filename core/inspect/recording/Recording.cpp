#include "lockscope/inspect/recording/Recording.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/inspect/history/Database.h"
#include "lockscope/inspect/recording/Frame.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace lockscope::inspect {

namespace {

/// A writer is up to this far behind, so that “now” is still a moment of a recording that grows.
constexpr qint64 writeDelayMs = 1500;
/// The TTL and the events are shown this far back.
constexpr qint64 lookBackMs = 60'000;

/// It is at the start of the file, so a copy that was made during a write has all that this speaks of. Rows after
/// these may be torn, and are never read.
struct RecordingHead {
    QString server;
    QByteArray match;
    qint64 lastMs = 0;
    qint64 lastSpanMs = 0;
    qint64 lastFrameMs = 0;
};

qint64 timeAt(const QSqlQuery& row, int column)
{
    constexpr qint64 farFutureMs = qint64{1} << 42;
    return std::clamp<qint64>(row.value(column).toLongLong(), 0, farFutureMs);
}

RecordedSpan spanAt(const QSqlQuery& row)
{
    return {.fromMs = timeAt(row, 0),
            .toMs = timeAt(row, 1),
            .visibility = valueNamed(row.value(2).toString(), visibilityNames).value_or(Visibility::Nothing),
            .stuck = row.value(3).toLongLong(),
            .waiting = row.value(4).toLongLong(),
            .cause = row.isNull(5) ? QString() : printable(row.value(5).toString())};
}

Incident incidentAt(const QSqlQuery& row, const RecordingHead& head)
{
    Incident incident{
        .name = row.value(1).toBool() ? std::optional(storedBytes(row.value(2).toString())) : std::nullopt,
        .state = valueNamed(row.value(3).toString(), Incident::stateNames).value_or(Incident::State::Unwatched),
        .fromMs = timeAt(row, 0),
        .toMs = timeAt(row, 4),
        .heldSinceMs = timeAt(row, 5)};
    if (incident.state == Incident::State::Open)
        incident.toMs = head.lastMs;
    for (const auto entry : QJsonDocument::fromJson(row.value(6).toByteArray()).array()) {
        const auto step = entry.toObject();
        incident.steps.append(Incident::Step{step["time_ms"].toInteger(), printable(step["problem"].toString()),
                                             storedBytes(step["owner"].toString()), step["waiting"].toInteger()});
    }
    if (incident.steps.isEmpty())
        incident.steps.append(Incident::Step{.timeMs = incident.fromMs});
    return incident;
}

/// In one transaction, so that a writer cannot drop the oldest frames in between.
template <typename T>
Result<T> readRecording(const QString& path, const std::function<Result<>(Database&, const RecordingHead&, T&)>& work)
{
    const auto schema = recordingSchema();
    const auto refuse = [&](const QString& cause) {
        return fail(ErrorCode::Storage, schema.refusal.arg(escaped(path.toUtf8()), cause));
    };
    if (!QFileInfo(path).isFile())
        return refuse(Tr::tr("there is no such file"));
    std::optional<RecordingHead> head;
    T result;
    const auto read = Database::read(path, schema, [&](Database& database) {
        const auto takeHead = [&](const QSqlQuery& row) {
            head = {printable(row.value(0).toString()), storedBytes(row.value(1).toString()), timeAt(row, 2),
                    timeAt(row, 3), timeAt(row, 4)};
            return false;
        };
        return database.execute("BEGIN")
            .and_then([&] { return database.forEachRow("SELECT * FROM watch WHERE last_ms > 0", {}, takeHead); })
            .and_then([&] { return head ? work(database, *head, result) : Result<>(); });
    });
    if (!read)
        return fail(read.error());
    if (!head)
        return refuse(Tr::tr("nothing has been recorded in it yet"));
    return result;
}

Result<> readSpans(Database& database, const RecordingHead& head, TimeRange range, QList<RecordedSpan>& spans)
{
    constexpr qint64 resolution = 2000;
    const auto shortest = range.length() / resolution;
    const auto* statement =
        "SELECT * FROM spans WHERE from_ms >= coalesce((SELECT max(from_ms) FROM spans WHERE from_ms <= ?), 0) "
        "AND from_ms <= ? ORDER BY from_ms";
    return database.forEachRow(statement, {std::min(range.fromMs, head.lastSpanMs), range.toMs},
                               [&](const QSqlQuery& row) {
                                   auto span = spanAt(row);
                                   span.toMs = std::min(span.toMs, head.lastMs);
                                   if (auto* last = spans.isEmpty() ? nullptr : &spans.last();
                                       last && last->toMs == span.fromMs && span.toMs - last->fromMs <= shortest) {
                                       *last = {last->fromMs,
                                                span.toMs,
                                                std::max(last->visibility, span.visibility),
                                                std::max(last->stuck, span.stuck),
                                                std::max(last->waiting, span.waiting),
                                                last->cause.isEmpty() ? span.cause : last->cause};
                                   } else {
                                       spans << span;
                                   }
                                   return span.fromMs < head.lastSpanMs;
                               });
}

Result<> replayFrames(Database& database, const RecordingHead& head, const std::optional<QByteArray>& focus,
                      Snapshot& snapshot)
{
    const auto untilMs = std::min(snapshot.past->timeMs, head.lastFrameMs);
    const auto keyMs = database.number("SELECT coalesce((SELECT max(time_ms) FROM key_frames WHERE time_ms <= ?), "
                                       "(SELECT min(time_ms) FROM key_frames))",
                                       {std::min(snapshot.past->timeMs - lookBackMs, untilMs)});
    if (!keyMs)
        return fail(keyMs.error());
    FrameDecoder decoder(*snapshot.past, focus);
    bool isSound = false;
    const auto replay = [&](const QSqlQuery& row) {
        isSound = decoder.add(timeAt(row, 0), row.value(1).toByteArray());
        return isSound && timeAt(row, 0) < untilMs;
    };
    if (auto read = database.forEachRow("SELECT * FROM frames WHERE time_ms BETWEEN ? AND ? ORDER BY time_ms",
                                        {*keyMs, untilMs}, replay);
        !read)
        return read;
    if (!isSound || !decoder.describeIn(snapshot))
        return fail(ErrorCode::Storage, Tr::tr("it is damaged at that moment"));
    for (auto& event : snapshot.events)
        event.server = head.server;
    return {};
}

Status statusDuring(const RecordedSpan& span, TimePoint moment)
{
    if (span.visibility == Visibility::Nothing)
        return {.contact = ConnectionState::Lost, .error = Error{ErrorCode::Unreachable, span.cause}};
    Status status{.contact = ConnectionState::Live,
                  .refreshedAt = moment,
                  .scan = {.phase = ScanPhase::Resting, .completedPasses = 1}};
    if (span.visibility == Visibility::Part)
        status.readError = Error{ErrorCode::Unreachable, span.cause};
    return status;
}

} // namespace

Schema recordingSchema()
{
    return {.refusal = Tr::tr("The recording %1 cannot be used: %2."),
            .version = 1,
            .table = "frames",
            .statements =
                {// NOLINTBEGIN(bugprone-suspicious-missing-comma): long statements
                 "CREATE TABLE watch (server TEXT NOT NULL, names TEXT NOT NULL, last_ms INTEGER NOT NULL, "
                 "last_span_ms INTEGER NOT NULL, last_frame_ms INTEGER NOT NULL)",
                 "CREATE TABLE spans (from_ms INTEGER PRIMARY KEY, to_ms INTEGER NOT NULL, visible TEXT NOT NULL, "
                 "stuck INTEGER NOT NULL, waiting INTEGER NOT NULL, cause TEXT)",
                 "CREATE TABLE incidents (from_ms INTEGER NOT NULL, is_of_lock INTEGER NOT NULL, name TEXT NOT NULL, "
                 "state TEXT NOT NULL, to_ms INTEGER NOT NULL, held_since_ms INTEGER NOT NULL, steps TEXT NOT NULL, "
                 "PRIMARY KEY (from_ms, is_of_lock, name)) WITHOUT ROWID",
                 // NOLINTEND(bugprone-suspicious-missing-comma)
                 "CREATE TABLE key_frames (time_ms INTEGER PRIMARY KEY)",
                 "CREATE TABLE frames (time_ms INTEGER PRIMARY KEY, changes BLOB NOT NULL)"},
            .isPortable = true};
}

Recording::Recording(QString path)
    : m_path(std::move(path))
{
}

bool Recording::mayBeOne(const QString& path)
{
    const QByteArray magic = "SQLite format 3";
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) && file.read(magic.size()) == magic;
}

QString Recording::ownPath(const QString& server, const QString& route)
{
    static const QRegularExpression unsafe("[^A-Za-z0-9.-]+");
    const auto hash =
        QCryptographicHash::hash((server + '\n' + route).toUtf8(), QCryptographicHash::Sha256).toHex().left(8);
    return dataPath("recordings/" + server.left(60).replace(unsafe, "-") + '-' + QString::fromLatin1(hash) + ".sqlite");
}

Result<RecordingIndex> Recording::index(std::optional<TimeRange> range) const
{
    return readRecording<RecordingIndex>(
        m_path, [&](Database& database, const RecordingHead& head, RecordingIndex& index) {
            return database.number("SELECT min(from_ms) FROM spans").and_then([&](qint64 firstMs) {
                index = {head.server, head.match, {std::clamp<qint64>(firstMs, 0, head.lastMs), head.lastMs}};
                auto wanted = range.value_or(index.range);
                wanted = {std::max(wanted.fromMs, index.range.fromMs), std::min(wanted.toMs, index.range.toMs)};
                const auto takeIncident = [&](const QSqlQuery& row) {
                    index.incidents.prepend(incidentAt(row, head));
                    return index.incidents.size() < RecordingIndex::mostIncidents;
                };
                return readSpans(database, head, wanted, index.spans).and_then([&] {
                    return database.forEachRow("SELECT * FROM incidents WHERE from_ms <= ? AND (to_ms >= ? OR state = "
                                               "'open') ORDER BY from_ms DESC",
                                               {wanted.toMs, wanted.fromMs}, takeIncident);
                });
            });
        });
}

Result<Snapshot> Recording::at(qint64 timeMs, const std::optional<QByteArray>& focus) const
{
    return readRecording<Snapshot>(m_path, [&](Database& database, const RecordingHead& head, Snapshot& snapshot) {
        auto& past =
            snapshot.past.emplace(PastMoment{timeMs, now() - toDuration(Milliseconds(epochMsAt(now()) - timeMs))});
        QList<RecordedSpan> spans;
        const auto soughtMs = timeMs <= head.lastMs + writeDelayMs ? std::min(timeMs, head.lastMs) : timeMs;
        auto read = readSpans(database, head, {soughtMs, soughtMs}, spans);
        past.wasWatched = !spans.isEmpty() && soughtMs <= spans.last().toMs;
        if (!past.wasWatched)
            spans = {{.visibility = Visibility::Nothing, .cause = Tr::tr("Nobody was watching at that moment.")}};
        snapshot.status = statusDuring(spans.last(), past.at);
        if (read && spans.last().visibility != Visibility::Nothing)
            read = replayFrames(database, head, focus, snapshot);
        snapshot.overview = overviewOf(snapshot);
        return read;
    });
}

Result<std::optional<Incident>> Recording::incidentOf(const QByteArray& name, qint64 timeMs) const
{
    using Found = std::optional<Incident>;
    return readRecording<Found>(m_path, [&](Database& database, const RecordingHead& head, Found& found) {
        return database.forEachRow(
            "SELECT * FROM incidents WHERE from_ms <= ? AND is_of_lock AND name = ? ORDER BY from_ms DESC",
            {timeMs, escaped(name)}, [&](const QSqlQuery& row) {
                found = incidentAt(row, head);
                return false;
            });
    });
}

} // namespace lockscope::inspect
