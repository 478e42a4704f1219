#pragma once

#include "lockscope/inspect/verdicts/Verdict.h"

#include <QHash>

namespace lockscope::inspect {

/// The locks of one cycle, each with the thread that holds it.
using DeadlockedLocks = QList<std::pair<QByteArray, QByteArray>>;

/// The deadlocks that a trace has found, for as long as every sample of their locks agrees that they still stand.
class KnownDeadlocks {
public:
    explicit KnownDeadlocks(const QList<DeadlockedLocks>& deadlocks = {});

    /// The verdict that the lock has in view of them.
    [[nodiscard]] Verdict judge(const LockState& sample, Verdict otherwise);

private:
    struct Member {
        std::shared_ptr<bool> stands;
        QByteArray holder;
        /// Those of a spin lock never show.
        bool hadWaiters = false;
    };

    QMultiHash<QByteArray, Member> m_members;
};

} // namespace lockscope::inspect
