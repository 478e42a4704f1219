#pragma once

#include "lockscope/analysis/LockEvent.h"

#include <map>

namespace lockscope::analysis {

/// What the faults that were injected so far can account for, and until when.
class FaultEffects {
public:
    explicit FaultEffects(const Workload& workload);

    void add(const TimelineMark& mark);
    /// The victim's fault ends sooner than planned.
    void cutShort(TimelineMark::Kind kind, const ContenderId& victim, Duration at);

    /// Whether its client has been paused, down or badly linked since then.
    [[nodiscard]] bool hasHeldUp(const ContenderId& who, Duration since) const;
    /// Of an error or a lost lease, in an attempt that began then: a fault of its client, or of a node.
    [[nodiscard]] bool explainsFailure(const ContenderId& who, Duration since) const;
    /// Of a wait that began then: the fault that may have left one of the group's locks taken, or out of reach.
    [[nodiscard]] std::optional<TimelineMark::Kind> causeOfWait(int group, Duration since) const;

private:
    struct ClientEffects {
        Duration heldUpUntil{};
        Duration failsUntil{};
    };

    void addBlockage(int group, const TimelineMark& mark, Duration from);

    std::vector<Workload::ContenderGroup> m_groups;
    /// By group and client.
    std::map<std::pair<int, int>, ClientEffects> m_clients;
    Duration m_allFailUntil{};
    /// By contention set. Those that overlap are one.
    std::map<int, std::vector<TimelineMark>> m_blockages;
};

} // namespace lockscope::analysis
