#pragma once

#include "lockscope/base/async/Scope.h"

#include <QProcess>

namespace lockscope::testing {

/// A process that answers each line with a line. It is killed with this object.
class Child {
public:
    Child(const QString& program, const QStringList& arguments);
    ~Child();
    Q_DISABLE_COPY_MOVE(Child)

    void send(const QByteArray& request);
    /// Runs the event loop until the next answer. Like a failed request, silence gives a line that starts with "error".
    QByteArray receive(Duration patience = 60s);
    QByteArray ask(const QByteArray& request);

    [[nodiscard]] bool hasAnswered() const { return m_process.canReadLine(); }
    [[nodiscard]] qint64 processId() const { return m_process.processId(); }

private:
    Task<QByteArray> nextLine(TimePoint deadline);

    Scheduler m_scheduler;
    AsyncEvent m_news;
    QProcess m_process;
};

/// Whether scripts/prepare-redisson has fetched and compiled this version.
[[nodiscard]] bool hasRedisson(const QString& version);
[[nodiscard]] std::unique_ptr<Child> startJava(const QString& version, const QString& mainClass);

} // namespace lockscope::testing
