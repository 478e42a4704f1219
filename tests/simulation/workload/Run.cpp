#include "simulation/workload/Run.h"

#include "simulation/checker/LivenessChecker.h"
#include "simulation/checker/SafetyChecker.h"
#include "simulation/workload/Contender.h"
#include "simulation/workload/Faults.h"

#include <QHashFunctions>

#include <algorithm>
#include <array>

namespace lockscope::simulation {

namespace {

/// Owners are numbered by a global counter, so new ones would make a run depend on those before it.
const std::array<Owner, Scenario::mostOwners> ownerPool;

class Run {
public:
    Run(VirtualTime& time, Random random, Trace::Mode mode);

    /// Says whether every call has returned, and every client is gone.
    bool play();
    /// For clients that hang: their destructors would wait for ever.
    void abandon();
    [[nodiscard]] RunResult result() const;

private:
    bool runUntil(const std::function<bool()>& isDone);
    void step();
    void sweep();
    [[nodiscard]] bool isIdle() const;

    VirtualTime& m_time;
    World m_world;
    SafetyChecker m_safety{m_world.history, m_world.sites};
    LivenessChecker m_liveness{m_world.history, m_world.sites};
    Scheduler m_scheduler;
    /// Virtual time moves only from timer to timer.
    Timer m_alarm{m_scheduler, [] {}};
    std::deque<Process> m_processes;
    std::deque<Contender> m_contenders;
    std::optional<Faults> m_faults;
    bool m_isSettled = false;
};

Run::Run(VirtualTime& time, Random random, Trace::Mode mode)
    : m_time(time)
    , m_world(Scenario::draw(random.fork()), mode)
{
    m_scheduler.runTick({});
    m_world.trace.add([&] { return m_world.scenario.describe(); });
    std::vector processes{&m_processes.emplace_back(m_world, 0, Profile::Native, random.fork())};
    for (const auto& [profile, owners] : m_world.scenario.processes) {
        auto& process = m_processes.emplace_back(m_world, static_cast<int>(processes.size()), profile, random.fork());
        processes.push_back(&process);
        for (int left = owners; left > 0; --left)
            process.spawn(
                m_contenders.emplace_back(m_world, process, ownerPool.at(m_contenders.size()), random.fork()).run());
    }
    m_faults.emplace(m_world, time, processes, random.fork());
    sweep();
}

bool Run::play()
{
    if (!runUntil([&] { return m_isSettled && isIdle(); }))
        return false;
    for (auto& process : m_processes)
        process.close(true);
    if (!runUntil([&] { return isIdle(); }))
        return false;
    while (m_time.step(now())) {}
    return true;
}

void Run::abandon()
{
    m_alarm.cancel();
    for (auto& process : m_processes)
        process.pause();
    // Leaves nothing of theirs in the run queue, which they keep alive for later runs.
    while (m_time.step()) {}
}

RunResult Run::result() const
{
    return {m_world.history.violations(), m_world.trace.hash(), m_world.history.grantCount()};
}

bool Run::runUntil(const std::function<bool()>& isDone)
{
    constexpr int mostSteps = 3'000'000;
    for (int steps = 0; !isDone(); ++steps) {
        if (steps == mostSteps)
            m_world.history.report(Violation::Kind::Hang, "the run does not end");
        if (m_world.history.hasReported(Violation::Kind::Hang))
            return false;
        step();
        m_safety.check();
    }
    return true;
}

// The world's events run between the clients' turns, as those of real sockets do.
void Run::step()
{
    const auto next = std::max(now(), m_world.eventQueue.nextAt() - timeSuspended());
    if (m_time.step(next))
        return;
    if (now() < next) {
        m_alarm.setAt(next);
        m_time.step();
    }
    const auto suspended = timeSuspended();
    m_world.eventQueue.runNext();
    // Another thread may read a lease after a suspend before the client's own has run.
    if (timeSuspended() != suspended) {
        m_safety.check();
        m_scheduler.runTick({});
    }
}

void Run::sweep()
{
    const bool isClean = m_liveness.check();
    m_isSettled = isClean && isIdle() && worldTime() > std::max(m_world.end, m_world.history.lastFaultEnd());
    m_world.eventQueue.after(500ms, [this] { sweep(); });
}

bool Run::isIdle() const
{
    return std::ranges::all_of(m_processes, &Process::isIdle);
}

} // namespace

RunResult runSeed(uint64_t seed, Trace::Mode mode)
{
    QHashSeed::setDeterministicGlobalSeed();
    VirtualTime time;
    auto run = std::make_unique<Run>(time, Random(seed), mode);
    const bool hasEnded = run->play();
    auto result = run->result();
    if (!hasEnded)
        run.release()->abandon();
    return result;
}

} // namespace lockscope::simulation
