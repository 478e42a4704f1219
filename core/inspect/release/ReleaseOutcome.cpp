#include "lockscope/inspect/release/ReleaseOutcome.h"

#include "lockscope/base/Result.h"

namespace lockscope::inspect {

QString labelOf(ReleaseOutcome outcome)
{
    switch (outcome) {
    case ReleaseOutcome::Released:
        return Tr::tr("Released");
    case ReleaseOutcome::NotHeld:
        return Tr::tr("Not held");
    case ReleaseOutcome::HolderChanged:
        return Tr::tr("Holder changed");
    case ReleaseOutcome::DeadlineMoved:
        return Tr::tr("Deadline moved");
    case ReleaseOutcome::NotALock:
        return Tr::tr("Not a lock");
    case ReleaseOutcome::NotQueued:
        return Tr::tr("Not queued");
    case ReleaseOutcome::Unconfirmed:
        return Tr::tr("Not confirmed");
    case ReleaseOutcome::NotOffered:
        return Tr::tr("Not offered");
    case ReleaseOutcome::Failed:
        return Tr::tr("Failed");
    case ReleaseOutcome::Unknown:
        return Tr::tr("Unknown");
    case ReleaseOutcome::ReadOnlyOverridden:
        return Tr::tr("Read-only lifted");
    }
    Q_UNREACHABLE();
}

} // namespace lockscope::inspect
