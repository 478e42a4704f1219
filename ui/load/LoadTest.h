#pragma once

#include "lockscope/load/limits/Needs.h"
#include "lockscope/report/Export.h"

namespace lockscope::ui {

using Plan = std::variant<load::Scenario, load::SweepPlan>;

/// A run or a sweep, behind one face. It touches no server until it is started.
class LoadTest : public QObject {
    Q_OBJECT

public:
    LoadTest(Plan plan, load::Target target);

    /// Why it cannot run on its target, if so.
    [[nodiscard]] Result<> validate() const;
    /// What the user must agree to on a server that is no sandbox.
    [[nodiscard]] QString consentText(const QString& server) const;
    [[nodiscard]] load::Needs needs() const;
    [[nodiscard]] const Plan& plan() const { return m_plan; }
    [[nodiscard]] const load::Target& target() const { return m_target; }
    [[nodiscard]] QByteArray prefix() const;
    /// Null for a sweep.
    [[nodiscard]] load::Run* run() const { return m_run.get(); }
    /// What there is to show before the first figures.
    [[nodiscard]] report::RunOrSweep blank() const;

    void start();
    void stop();
    void noteForcedRelease(const QByteArray& name);
    [[nodiscard]] bool isStopping() const { return m_isStopping; }

Q_SIGNALS:
    void progressed(const lockscope::report::RunOrSweep& soFar);
    void finished(const lockscope::report::RunOrSweep& outcome);

private:
    Plan m_plan;
    load::Target m_target;
    std::unique_ptr<load::Run> m_run;
    std::unique_ptr<load::Sweep> m_sweep;
    bool m_isStopping = false;
};

} // namespace lockscope::ui
