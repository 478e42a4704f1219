#include "lockscope/inspect/model/Status.h"

namespace lockscope::inspect {

const Error* NodeReport::outageOf(const redis::Endpoint& node) const
{
    const auto outage = std::ranges::find(outages, node, &Outage::node);
    return outage != outages.end() ? &outage->error : nullptr;
}

qsizetype NodeReport::primariesUp() const
{
    return std::ranges::count_if(topology.primaries, [this](const auto& node) { return !outageOf(node); });
}

std::optional<Error> NodeReport::obstacleTo(const QByteArray& key) const
{
    const auto* range = topology.rangeOf(key);
    if (!range && !isCluster())
        return std::nullopt;
    if (!range)
        return Error{ErrorCode::Unreachable, Tr::tr("No node of the cluster serves slot %1.").arg(redis::slotOf(key))};
    const auto* outage = outageOf(topology.primaries[range->primary]);
    return outage ? std::optional(*outage) : std::nullopt;
}

std::optional<Error> NodeReport::writeRefusal() const
{
    if (holdsBackWrites) {
        return Error{ErrorCode::Refused,
                     Tr::tr("The server holds back writes, as after CLIENT PAUSE. Locks cannot be taken, renewed "
                            "or released, so a live holder cannot be told from a dead one.")};
    }
    if (!fullNodes.isEmpty() && nodesRefusingWrites.isEmpty())
        return Error{ErrorCode::Refused,
                     Tr::tr("%1 is out of memory and refuses writes, so no lock can be taken there.")
                         .arg(fullNodes.join(Tr::tr(", ")))};
    if (nodesRefusingWrites.isEmpty())
        return std::nullopt;
    return Error{
        ErrorCode::Refused,
        Tr::tr("%1 refuses writes, for want of replicas or because it cannot save. Locks there cannot be taken, "
               "renewed or released, so a live holder cannot be told from a dead one.")
            .arg(nodesRefusingWrites.join(Tr::tr(", ")))};
}

bool Status::isStaleAt(TimePoint moment) const
{
    return contact != ConnectionState::Live || !refreshedAt || moment - *refreshedAt > 2s;
}

bool Status::isStaleAt(TimePoint moment, const LockState& lock) const
{
    return isStaleAt(moment) || nodes.obstacleTo(lock.name)
        || ((readError || scan.unreadableKeys > 0) && moment - lock.readAt > 2s + 2 * passTime);
}

std::optional<Error> Status::gap() const
{
    if (contact != ConnectionState::Live)
        return std::nullopt;
    QStringList causes;
    for (const auto& primary : nodes.topology.primaries) {
        if (const auto* outage = nodes.outageOf(primary))
            causes << Tr::tr("The locks on %1 cannot be seen. %2").arg(primary.label(), outage->message);
    }
    if (nodes.isCutOff)
        causes << Tr::tr("This replica has lost its primary, so its locks may be long out of date.");
    if (nodes.isCluster() && !nodes.topology.coversEverySlot())
        causes << Tr::tr("Some slots of the cluster are served by no node.");
    if (!causes.isEmpty())
        return Error{ErrorCode::Unreachable, causes.join(' ')};
    // A pass that only met a broken connection is made up for by the next.
    const bool cannotScan = scan.error && (scan.completedPasses == 0 || scan.error->code == ErrorCode::Denied);
    return readError || !cannotScan ? readError : scan.error;
}

} // namespace lockscope::inspect
