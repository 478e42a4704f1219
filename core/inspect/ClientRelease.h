#pragma once

#include "lockscope/inspect/Release.h"
#include "lockscope/inspect/Snapshot.h"

namespace lockscope::inspect {

/// What releasing all of one client's locks would do: the preview.
struct ClientReleasePlan {
    struct Step {
        LockPointer lock;
        QByteArray owner;
    };

    /// One for each of the client's owners in each lock.
    QList<Step> steps;
    /// Its guesses, and its locks for which no release is offered.
    QList<LockPointer> leftOut;

    /// Sentences to show with the preview: that the process is alive if it renews any, and what is left out.
    [[nodiscard]] QStringList warnings() const;
};

/// `client` is a whole Holder::client(), in any letter case.
[[nodiscard]] ClientReleasePlan planClientRelease(const std::vector<LockPointer>& locks, const QByteArray& client);

class ClientWatch;

struct ClientReleaseRequest {
    ClientReleasePlan plan;
    /// Made when the plan was shown. Without one, a lock whose deadline has moved since is refused.
    std::shared_ptr<const ClientWatch> watch;
    QString reason;
    /// Gets each attempt once it has been logged, in the order of the steps.
    std::function<void(const AuditEntry&)> onAttempt;
    /// Calls off the steps that have not begun.
    std::stop_token stop;
};

/// Takes the steps in order, each as forceRelease() would, and only if the hold is still as the preview had it. A
/// refusal does not stop the others. An error does: a bad reason, a stop, or an attempt that could not be logged.
[[nodiscard]] Task<Result<>> releaseClient(Clock& clock, redis::ClientOptions connection, ClientReleaseRequest request,
                                           AuditLog log = AuditLog());

} // namespace lockscope::inspect
