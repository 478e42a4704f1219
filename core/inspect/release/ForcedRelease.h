#pragma once

#include "lockscope/connections/Connection.h"
#include "lockscope/inspect/history/HistoryStore.h"
#include "lockscope/inspect/release/ClientWatch.h"
#include "lockscope/inspect/release/ReleasePlan.h"
#include "lockscope/inspect/release/ReleaseWatch.h"

namespace lockscope::inspect {

/// What the operator answers to a plan.
struct Confirmation {
    QString reason;
    /// The operator knows that the key may not be a lock at all.
    bool confirmsGuess = false;
    /// Then even a renewal stands in the way.
    std::optional<qint64> ifExpiresAtMs;
};

/// A release from its plan to its outcomes, for the window and the command line alike. It watches what was shown while
/// the operator decides, and ends only holds that are still the same. It runs on the thread that made it, and never
/// blocks that.
class ForcedRelease : public QObject {
    Q_OBJECT

public:
    ForcedRelease(connections::Connection connection, ReleasePlan plan, HistoryStore history = HistoryStore(),
                  AuditLog log = AuditLog());

    /// Stops, and waits until what has been sent is logged. Without it, the destructor does so in a nested event loop.
    [[nodiscard]] Task<> close();

    [[nodiscard]] const ReleasePlan& plan() const { return m_plan; }
    /// For another holder or waiter of the one lock that was shown.
    void choose(const QByteArray& owner, std::optional<Mode> mode);

    /// Whether the warnings are all there, and releases are being listened for where they can be.
    [[nodiscard]] bool isReady() const { return m_isReady; }
    /// Sentences to read before confirming.
    [[nodiscard]] QStringList warnings() const;
    /// Whether a process that would lose a lock is known to be alive.
    [[nodiscard]] bool isHolderAlive() const;

    /// These are for a plan of one lock that was shown: the lock as it is now, and what has become of the hold.
    [[nodiscard]] const TrackedLock& lock() const { return m_lockWatch->lock(); }
    [[nodiscard]] HoldStatus holdStatus() const;
    [[nodiscard]] QString remark() const;

    /// Takes the steps in order. A refusal does not stop the others. An error does: a read-only connection, an
    /// incomplete scan, a bad reason, a stop, or an attempt that could not be logged.
    void confirm(Confirmation confirmation);
    /// Calls off what has not been sent.
    void stop() { m_scope.stop(); }

Q_SIGNALS:
    /// The warnings or the hold's status may have changed. No slot of any signal may destroy this, except through
    /// deleteLater().
    void changed();
    /// For a lock that was not shown: what warnings() would have said, just before the script is sent.
    void warned(const QStringList& warnings);
    /// Once it has been logged, in the order of the steps.
    void attempted(const lockscope::inspect::AuditEntry& attempt);
    /// With what ended it early, if anything did.
    void finished(const std::optional<lockscope::Error>& error);

private:
    Task<> getReady();
    Task<> run(Confirmation confirmation);
    Task<Result<>> execute(Confirmation confirmation);
    Task<> addToHistory(QList<AuditEntry> attempts);
    [[nodiscard]] QList<ReleaseRequest> batchFrom(qsizetype first, const Confirmation& confirmation);
    [[nodiscard]] ReleaseRequest requestFor(const ReleaseStep& step, const Confirmation& confirmation);
    [[nodiscard]] bool hasEnded(const ReleaseStep& step) const;
    [[nodiscard]] bool isSubscribing() const;
    [[nodiscard]] bool receivesReleases() const;
    [[nodiscard]] QStringList warningsOn(const TrackedLock& lock, const ReleaseStep& step) const;

    /// It keeps its tunnel open.
    connections::Connection m_connection;
    ReleasePlan m_plan;
    HistoryStore m_history;
    AuditLog m_log;
    RecentReleases m_recent;
    bool m_isReady = false;
    std::unique_ptr<ReleaseWatch> m_lockWatch;
    std::unique_ptr<ClientWatch> m_clientWatch;

    Scheduler m_scheduler;
    Scope m_scope;
};

/// Writes to the audit log that a read-only lock is being overridden, if it is, for work on that name or prefix.
[[nodiscard]] Task<Result<>> logOverride(Scheduler& scheduler, connections::Connection connection, QByteArray name,
                                         QString reason, AuditLog log = AuditLog());

} // namespace lockscope::inspect
