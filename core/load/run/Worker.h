#pragma once

#include "lockscope/base/async/Future.h"
#include "lockscope/base/async/Scope.h"
#include "lockscope/base/async/WorkerThread.h"
#include "lockscope/load/context/RunContext.h"

namespace lockscope::load::engine {

/// A thread that carries a share of a run's clients. Its calls return at once, and their futures are fulfilled on the
/// caller's scheduler. Await them all before destroying it.
class Worker {
public:
    Worker(RunContext& context, int index, Scheduler& callerScheduler);
    ~Worker();
    Q_DISABLE_COPY_MOVE(Worker)

    [[nodiscard]] Future<Result<>> connect();
    /// Runs its clients from the run's start to its end.
    [[nodiscard]] Future<Result<>> run();
    /// Ends their watchdogs, once they have run.
    [[nodiscard]] Future<Result<>> close();
    /// For when the run's end has been brought forward.
    void stop();
    /// Fails all of its commands, so that it need not wait for a server that is gone.
    void cutOff();

private:
    class ClientHost;

    using HostCall = Task<Result<>> (ClientHost::*)();
    Future<Result<>> start(HostCall call);
    Task<> relay(HostCall call, Promise<Result<>> promise);

    QObject* m_caller;
    Scheduler& m_callerScheduler;
    /// Only ever touched on the thread.
    std::unique_ptr<ClientHost> m_host;
    WorkerThread m_thread;
};

} // namespace lockscope::load::engine
