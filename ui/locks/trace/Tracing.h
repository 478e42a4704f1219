#pragma once

#include "lockscope/inspect/snapshot/Snapshot.h"
#include "lockscope/report/trace/TraceText.h"
#include "lockscope/trace/TraceResult.h"

#include <QTimer>

#include <stop_token>

class QAction;

namespace lockscope::ui {

class ConfirmDialog;
class MessageBar;
class Session;

/// Everything on the Locks page that runs MONITOR or reads its log, with the question that comes first.
class Tracing : public QObject {
    Q_OBJECT

public:
    /// How each went is told to `messages`.
    Tracing(Session& session, MessageBar& messages, QWidget* page);
    ~Tracing() override;

    /// Starts a trace, or stops the one that runs.
    [[nodiscard]] QAction* traceAction() const { return m_trace; }
    [[nodiscard]] QAction* openLogAction() const { return m_openLog; }
    void findHost(const inspect::LockPointer& lock, const inspect::Holder& holder);

    /// Empty unless a trace is running.
    [[nodiscard]] QString progress() const;
    /// The latest of the server in view. Null if there is none.
    [[nodiscard]] std::shared_ptr<const load::RunResult> latest() const { return m_latest; }
    /// The standing deadlock of the latest trace that a lock is in, if any.
    [[nodiscard]] const report::DeadlockText* deadlockOn(const QByteArray& name) const;

Q_SIGNALS:
    /// progress() or latest().
    void changed();
    void started();
    /// `isLive` unless it is of a log, which may be of any server.
    void finished(const lockscope::load::RunResult& result, bool isLive);
    void deadlockFound(const QByteArray& name);

private:
    /// Goes on at once on a sandbox, and otherwise after a yes. `addFields` may add to the question.
    void askToMonitor(const QString& listening, const std::function<void()>& then,
                      const std::function<void(ConfirmDialog&)>& addFields = {});
    void askToTrace();
    void trace();
    void finishTrace(trace::TraceResult traced);
    void openLog(const QString& path);
    void showAction();

    Session& m_session;
    MessageBar& m_messages;
    QWidget* m_page;
    QAction* m_trace;
    QAction* m_openLog;
    /// Stands for the server in view. What is under way is its child or its listener, and ends with it.
    std::unique_ptr<QObject> m_serverContext = std::make_unique<QObject>();

    Duration m_length{};
    std::optional<std::stop_source> m_running;
    std::optional<std::stop_source> m_searching;
    TimePoint m_startedAt;
    QTimer m_tick;
    std::shared_ptr<const load::RunResult> m_latest;
    QList<report::DeadlockText> m_deadlocks;
};

} // namespace lockscope::ui
