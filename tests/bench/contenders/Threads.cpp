#include "bench/contenders/Contenders.h"
#include "lockscope/locks/Blocking.h"

#include <thread>

namespace lockscope::bench {

namespace {

/// A thread for each contender, as in Java.
class Threads final : public Contenders {
public:
    Threads(const Workload& workload, const std::vector<LockOptions>& nodes)
        : m_workload(workload)
    {
        const auto connect = [this](const LockOptions& options) {
            return &m_clients.emplace_back(std::make_unique<BlockingClient>(m_runtime, options))->client();
        };
        for (const auto& locks : drawLocks(workload, nodes, connect)) {
            auto& choices = m_choices.emplace_back();
            for (const auto& lock : locks)
                choices.emplace_back(m_runtime, lock);
        }
    }

    void run(Tally& tally) override
    {
        std::vector<std::jthread> threads;
        threads.reserve(m_choices.size());
        for (size_t contender = 0; contender < m_choices.size(); ++contender)
            threads.emplace_back([this, contender, &tally] { contend(contender, tally); });
    }

private:
    void contend(size_t contender, Tally& tally)
    {
        auto& choices = m_choices[contender];
        const auto terms = termsOf(m_workload);
        for (size_t round = 0; now() < tally.end(); ++round) {
            auto& lock = choices[round % choices.size()];
            const auto asked = now();
            orQuit(lock.acquire(terms));
            const auto granted = now();
            std::this_thread::sleep_for(m_workload.hold);
            tally.record(contender, asked, granted, now());
            orQuit(lock.release());
        }
    }

    const Workload& m_workload;
    Runtime m_runtime;
    std::vector<std::unique_ptr<BlockingClient>> m_clients;
    std::vector<std::vector<BlockingLock>> m_choices;
};

} // namespace

std::unique_ptr<Contenders> blockingContenders(const Workload& workload, const std::vector<LockOptions>& nodes)
{
    return std::make_unique<Threads>(workload, nodes);
}

} // namespace lockscope::bench
