#pragma once

#include "lockscope/inspect/release/ForcedRelease.h"
#include "lockscope/inspect/tracking/Survey.h"
#include "support/StoredLocks.h"

#include <QFile>

namespace lockscope::testing {

inline inspect::Survey surveyOf(const inspect::SurveyRequest& request)
{
    Scheduler scheduler;
    return await(inspect::survey(scheduler, request));
}

inline inspect::Focus sampleLock(const redis::Server& server, const QByteArray& name)
{
    const auto found =
        surveyOf({.options = {.server = server, .discovery = inspect::DiscoveryScope::FocusOnly}, .focus = name});
    return found.error ? inspect::Focus{.problem = found.error} : found.snapshot.focus.value();
}

/// One request, with no plan around it.
inline Task<Result<inspect::AuditEntry>> forceRelease(Scheduler& scheduler, redis::ClientOptions connection,
                                                      inspect::ReleaseRequest request,
                                                      inspect::AuditLog log = inspect::AuditLog())
{
    connection.access = redis::Access::ReadWrite;
    const auto client = redis::Client::create(scheduler, connection);
    QList<inspect::ReleaseRequest> alone;
    alone << std::move(request);
    const auto attempts = co_await forceReleaseEach(*client, alone, std::move(log));
    co_return attempts ? Result<inspect::AuditEntry>(attempts->first()) : fail(attempts.error());
}

/// Confirms it, and waits for all of its attempts.
inline Result<QList<inspect::AuditEntry>> attemptsOf(inspect::ForcedRelease& release, const QString& reason = "stuck")
{
    using inspect::ForcedRelease;
    Result<QList<inspect::AuditEntry>> attempts;
    bool isFinished = false;
    const QObject context;
    QObject::connect(&release, &ForcedRelease::attempted, &context, [&](const auto& made) { *attempts << made; });
    QObject::connect(&release, &ForcedRelease::finished, &context, [&](const std::optional<Error>& error) {
        isFinished = true;
        if (error)
            attempts = fail(*error);
    });
    release.confirm({.reason = reason});
    if (!QTest::qWaitFor([&] { return isFinished; }, 60'000))
        qFatal("The release did not finish");
    return attempts;
}

/// The names of their outcomes, or the error.
inline QString outcomesOf(inspect::ForcedRelease& release)
{
    const auto attempts = attemptsOf(release);
    if (!attempts)
        return attempts.error().message;
    QStringList names;
    for (const auto& attempt : *attempts)
        names << nameOf(attempt.outcome, inspect::releaseOutcomeNames);
    return names.join(' ');
}

inline QByteArrayList namesIn(const inspect::Snapshot& snapshot)
{
    QByteArrayList names;
    for (const auto& lock : snapshot.locks)
        names << lock->state().name;
    return names;
}

/// A figure from INFO, such as `cmdstat_scan:calls=`, or 0 if it is not there.
inline qint64 infoFigure(TestServer& server, const QString& label)
{
    const auto rest = QString::fromLatin1(server.call("INFO", "all").bytes).section(label, 1);
    return rest.section(',', 0, 0).section('\r', 0, 0).toLongLong();
}

/// Rows of `fields`, in pairs, for hashes that must never be listed or released.
inline void addLookAlikes()
{
    QTest::addColumn<QByteArrayList>("fields");
    QTest::newRow("a session") << QByteArrayList{"user", "ada", "visits", "3"};
    QTest::newRow("an owner among other fields") << QByteArrayList{ada, "1", "title", "x"};
    QTest::newRow("counters by owner") << QByteArrayList{ada, "1", ben, "1"};
    QTest::newRow("text for a count") << QByteArrayList{ada, "active"};
    QTest::newRow("a count of zero") << QByteArrayList{ada, "0"};
    QTest::newRow("a bare UUID") << QByteArrayList{ada.left(36), "1"};
    QTest::newRow("a mode alone") << QByteArrayList{"mode", "read"};
    QTest::newRow("another mode") << QByteArrayList{"mode", "dark", ada, "1"};
    QTest::newRow("a writer without a mode") << QByteArrayList{ada + ":write", "1"};
}

inline void storeFields(TestServer& server, const QByteArray& name, const QByteArrayList& fields)
{
    for (qsizetype index = 0; index < fields.size(); index += 2)
        server.call("HSET", name, fields[index], fields[index + 1]);
}

inline QByteArray contentsOf(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace lockscope::testing
