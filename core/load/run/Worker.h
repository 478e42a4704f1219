#pragma once

#include "lockscope/base/async/Future.h"
#include "lockscope/base/async/Scope.h"
#include "lockscope/base/async/WorkerThread.h"
#include "lockscope/load/run/RunContext.h"

namespace lockscope::load::engine {

/// A thread that carries a share of a run's clients. Its calls return at once, and their futures are fulfilled on the
/// caller's clock. Await them all before destroying it.
class Worker {
public:
    Worker(RunContext& stage, int index, Scheduler& callerClock);
    ~Worker();
    Q_DISABLE_COPY_MOVE(Worker)

    [[nodiscard]] Future<Result<>> connect();
    /// Runs its clients from the stage's start to its end.
    [[nodiscard]] Future<Result<>> run();
    /// Ends their watchdogs, once they have run.
    [[nodiscard]] Future<Result<>> close();
    /// For when the stage's end has been brought forward.
    void stop();
    /// Fails all of its commands, so that it need not wait for a server that is gone.
    void cutOff();

private:
    class Crew;

    using Job = Task<Result<>> (Crew::*)();
    Future<Result<>> start(Job job);
    Task<> relay(Job job, Promise<Result<>> promise);

    QObject* m_caller;
    Scheduler& m_callerClock;
    /// Only ever touched on the thread.
    std::unique_ptr<Crew> m_crew;
    WorkerThread m_thread;
};

} // namespace lockscope::load::engine
