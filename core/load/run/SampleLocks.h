#pragma once

#include "lockscope/load/run/Run.h"

namespace lockscope::load {

/// Keeps a sandbox populated with live locks in every state, from its construction until it is destroyed.
/// They are the contenders of resources/scenarios/samples.toml, and their names have no prefix.
class SampleLocks : public QObject {
    Q_OBJECT

public:
    /// The server must be a sandbox that is running, and should outlive this.
    explicit SampleLocks(redis::Server sandbox);

Q_SIGNALS:
    /// Once, when the samples have taken their first locks.
    void populated();
    /// The samples have ended, because the sandbox did.
    void failed(const lockscope::Error& error);

private:
    void populate();

    redis::Server m_sandbox;
    bool m_isPopulated = false;
    std::unique_ptr<Run> m_run;
};

} // namespace lockscope::load
