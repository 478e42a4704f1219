#pragma once

#include "lockscope/inspect/Survey.h"
#include "support/StoredLocks.h"

#include <QFile>

namespace lockscope::testing {

inline inspect::Survey surveyOf(const inspect::SurveyRequest& request)
{
    Clock clock;
    return await(inspect::survey(clock, request));
}

inline inspect::Focus lookAt(const redis::Server& server, const QByteArray& name)
{
    const auto found =
        surveyOf({.options = {.server = server, .discovery = inspect::Discovery::FocusOnly}, .focus = name});
    return found.error ? inspect::Focus{.problem = found.error} : found.snapshot.focus.value();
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
