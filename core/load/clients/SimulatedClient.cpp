#include "lockscope/load/clients/SimulatedClient.h"

namespace lockscope::load::engine {

SimulatedClient::SimulatedClient(RunContext& context, WorkerResources worker, ClientIndex index)
    : m_context(context)
    , m_index(index)
    , m_group(context.scenario.groups[index.group])
    , m_process(context, worker.realTime, [this] { m_dispatcher.dismissIdleThreads(); })
    , m_dispatcher(context, m_process.scheduler(), m_group.iterations)
    , m_locks(context, worker, index, m_process)
    , m_faults(context, index.group, m_process, worker.realTime)
    , m_resources{context, worker, m_group, m_process, m_dispatcher, m_locks, m_faults}
    , m_threads(m_process.scheduler())
{
    auto random = Random(*context.scenario.seed).branch(index.group).branch(index.number);
    for (int thread = 0; thread < m_group.threads; ++thread)
        m_contenders.emplace_back(m_resources,
                                  analysis::ContenderId{static_cast<int>(index.group), index.number, thread},
                                  random.branch(thread));
    m_process.scheduler().seed(static_cast<quint32>(random()));
    if (m_group.rate || m_group.every)
        m_dispatcher.setSchedule(ArrivalSchedule(m_group, index.number, random));
    boot();
}

void SimulatedClient::boot()
{
    m_process.boot();
    m_locks.open(m_threads);
    auto* node = m_locks.nodes().front().get();
    QObject::connect(node, &LockClient::memberTaken, node, [this](Owner owner) {
        // Owners are numbered in the order in which they were made.
        if (m_context.isFaultNear(m_index.group))
            m_threads.spawn(
                std::ranges::lower_bound(m_contenders, owner.id(), {}, &Contender::ownerId)->pass(IterationStep::Set));
    });
}

Task<> SimulatedClient::awaitStart()
{
    auto from = m_context.start();
    if (!m_group.follows.isEmpty()) {
        co_await awaitTrigger(&m_process.scheduler(), m_context.startSignalOf(m_index.group), never,
                              m_threads.stopToken());
        from = now();
    }
    co_await sleepUntil(m_process.scheduler(), from + m_group.delay, m_threads.stopToken());
}

Task<> SimulatedClient::run()
{
    co_await awaitStart();
    while (true) {
        // Each is an activity of the scope, which saves the frame that spawn() would add.
        for (auto& contender : m_contenders)
            contender.run(&m_threads);
        co_await m_threads.drain();
        if (m_process.isDown())
            co_await close();
        if (m_process.restartAt() == never)
            m_context.retire();
        co_await sleepUntil(m_process.scheduler(), m_process.restartAt(), m_threads.stopToken());
        if (m_threads.isStopping())
            break;
        boot();
    }
    if (expectsArrivals())
        m_dispatcher.reportBacklog(m_resources.worker.events, m_index.group);
}

bool SimulatedClient::expectsArrivals() const
{
    return m_dispatcher.expectsArrivals() && !std::ranges::all_of(m_contenders, &Contender::isSoldOut);
}

void SimulatedClient::stop()
{
    m_threads.stop();
    m_process.stop();
}

void SimulatedClient::injectDueFaults()
{
    if (m_context.faults.nextFor(m_index.group) > now() || m_process.scheduler().isFrozen())
        return;
    if (const auto holder = std::ranges::find_if(m_contenders, &Contender::isHolding); holder != m_contenders.end())
        m_threads.spawn(holder->injectDueFaults());
}

void SimulatedClient::addTo(analysis::Gauges& gauges) const
{
    for (const auto& contender : m_contenders) {
        if (const auto since = contender.waitingSince()) {
            ++gauges.waiting;
            analysis::keepMost(gauges.oldestWait, gauges.at - *since);
        }
    }
    if (const auto queued = expectsArrivals() ? m_dispatcher.backlogAt(gauges.at) : 0; queued > 0) {
        gauges.waiting += queued;
        analysis::keepMost(gauges.oldestWait, gauges.at - m_dispatcher.nextDue());
    }
    if (const auto leases = m_locks.nodes().front()->leaseRange(); leases && m_group.lease != endlessLease) {
        analysis::keepLeast(gauges.shortestTtl, std::max<Duration>(leases->shortest, 0s));
        analysis::keepMost(gauges.longestTtl, std::max<Duration>(leases->longest, 0s));
    }
}

} // namespace lockscope::load::engine
