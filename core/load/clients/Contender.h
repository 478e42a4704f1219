#pragma once

#include "lockscope/load/clients/CriticalSection.h"

namespace lockscope::load::engine {

/// One thread of a simulated client: it takes an arrival, goes through its flow, retries or thinks, and starts again.
class Contender {
public:
    Contender(const ClientResources& client, analysis::ContenderId id, Random random);
    Q_DISABLE_COPY_MOVE(Contender)

    /// An activity of the scope, which ends when the run is over or the client crashes.
    Task<> run(Scope* scope);
    /// For a step that is reached inside an acquisition.
    Task<> pass(IterationStep step) { return client().faults.pass(&m_section.iteration, step); }
    /// In the middle of a hold.
    Task<> injectDueFaults() { return client().faults.injectDue(&m_section.iteration, std::nullopt); }

    [[nodiscard]] std::optional<TimePoint> waitingSince() const { return m_section.waitingSince(); }
    [[nodiscard]] bool isHolding() const { return m_section.iteration.isHolding; }
    /// Whether it has found the stock of all its locks sold out, and so has ended.
    [[nodiscard]] bool isSoldOut() const;
    [[nodiscard]] qint64 ownerId() const { return m_section.owner().id(); }

private:
    [[nodiscard]] const ClientResources& client() const { return m_section.client(); }
    /// All that lies between two acquisitions. Says whether there is another.
    Task<bool> prepare();
    /// Says whether one came.
    Task<bool> awaitArrival();
    void beginIteration(TimePoint planned, Random& random);
    Task<> backOff();
    Task<> think();

    CriticalSection m_section;
    int m_retriesLeft = 0;
    Random m_random;
    Duration m_think{};
    TimePoint m_planned;
};

} // namespace lockscope::load::engine
