#pragma once

#include "lockscope/load/run/SampleLocks.h"
#include "lockscope/sandbox/Deployment.h"

namespace lockscope::ui {

/// A sandbox of any kind with the sample locks on it. It starts when it is made.
class SampleSandbox : public QObject {
    Q_OBJECT

public:
    explicit SampleSandbox(Deployment::Kind kind);

    [[nodiscard]] Task<> close();

    [[nodiscard]] bool isStarting() const { return m_isStarting; }
    /// It has started, and not all of its nodes have ended since.
    [[nodiscard]] bool isUp() const;
    [[nodiscard]] const Deployment& deployment() const { return m_deployment; }

Q_SIGNALS:
    /// Once, and never from inside the constructor. `error` is empty on success.
    void started(const std::optional<lockscope::Error>& error);

private:
    Task<> start();

    bool m_isStarting = true;
    Deployment m_deployment;
    std::unique_ptr<load::SampleLocks> m_samples;
    Scheduler m_scheduler;
    Scope m_scope;
};

} // namespace lockscope::ui
