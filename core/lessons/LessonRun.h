#pragma once

#include "lockscope/lessons/Recording.h"
#include "lockscope/redis/Server.h"

#include <QObject>

#include <memory>

namespace lockscope::load {
class Run;
struct RunResult;
} // namespace lockscope::load

namespace lockscope::lessons {

/// Runs a lesson on the load engine, and records it. Its keys, and the watchdogs of those who still hold them, stay
/// live until it is closed. Any number may run at once, and no call but the destructor waits.
class LessonRun : public QObject {
    Q_OBJECT

public:
    /// `sandbox` is a sandbox or a disposable server, and should outlive it. With none, or if the lesson stops nodes,
    /// it starts its own.
    explicit LessonRun(LessonRequest request, std::optional<redis::Server> sandbox = {}, QObject* parent = nullptr);
    /// Closes it and waits for that, which is a few round trips. After closed() it takes no time.
    ~LessonRun() override;

    /// Call it once. Whatever goes wrong is reported by finished().
    void start();
    /// Ends the run if it is under way, removes its keys and stops its servers. No finished() follows.
    void close();

    [[nodiscard]] const LessonRequest& request() const { return m_request; }
    /// Where its keys are, once it has finished.
    [[nodiscard]] const std::optional<redis::Server>& server() const { return m_server; }
    /// What their names start with.
    [[nodiscard]] const QByteArray& prefix() const { return m_prefix; }

Q_SIGNALS:
    void finished(const lockscope::Result<lockscope::lessons::Recording>& recording);
    /// Once, after close(), and never from inside it.
    void closed();

private:
    void report(const load::RunResult& result);
    void forgetRun();

    LessonRequest m_request;
    std::optional<redis::Server> m_server;
    QByteArray m_prefix;
    std::unique_ptr<load::Run> m_run;
    bool m_isClosing = false;
};

} // namespace lockscope::lessons
