#include "bench/contenders/Contenders.h"

namespace lockscope::bench {

namespace {

/// A coroutine for each contender, all on this thread.
class Awaiting final : public Contenders {
public:
    Awaiting(const Workload& workload, const std::vector<LockOptions>& nodes)
        : m_workload(workload)
        , m_choices(drawLocks(workload, nodes, [this](const LockOptions& options) {
            return m_clients.emplace_back(std::make_unique<LockClient>(options)).get();
        }))
    {
    }

    void run(Tally& tally) override
    {
        Scope scope(m_scheduler);
        // Only a stall is cut short: the others wait as Java's lock() does, with nothing to cancel.
        const auto stop = m_workload.stalls() ? scope.stopToken() : std::stop_token();
        Timer end(m_scheduler, [&] { scope.stop(); });
        end.setAt(tally.end());
        for (size_t contender = 0; contender < m_choices.size(); ++contender)
            scope.spawn(contend(contender, &tally, stop));
        QCoro::waitFor(scope.drain());
    }

private:
    Task<> contend(size_t contender, Tally* tally, std::stop_token stop)
    {
        const Owner owner;
        const auto& choices = m_choices[contender];
        auto terms = termsOf(m_workload);
        terms.stop = stop;

        for (size_t round = 0; now() < tally->end(); ++round) {
            const auto& lock = choices[round % choices.size()];
            const auto asked = now();
            auto attempt = co_await lock.acquire(owner, terms);
            const auto granted = now();
            if (!attempt && stop.stop_requested()) {
                tally->record(contender, asked, granted, granted);
                break;
            }
            orQuit(std::move(attempt));
            if (m_workload.hold > 0ms)
                co_await sleepUntil(m_scheduler, granted + m_workload.hold);
            tally->record(contender, asked, granted, now());
            orQuit(co_await lock.unlock(owner));
        }
    }

    const Workload& m_workload;
    Scheduler m_scheduler;
    std::vector<std::unique_ptr<LockClient>> m_clients;
    std::vector<std::vector<Lockable>> m_choices;
};

} // namespace

std::unique_ptr<Contenders> awaitingContenders(const Workload& workload, const std::vector<LockOptions>& nodes)
{
    return std::make_unique<Awaiting>(workload, nodes);
}

} // namespace lockscope::bench
