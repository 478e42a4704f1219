#include "lockscope/analysis/WaitCycles.h"

#include <unordered_map>

namespace lockscope::analysis {

namespace {

/// A depth-first search with a stack of its own, since a chain of waiters can be as long as the run is large.
class CycleSearch {
public:
    explicit CycleSearch(std::span<const ContenderState* const> gatherers)
        : m_gatherers(gatherers)
        , m_states(gatherers.size())
    {
        for (size_t node = 0; node < gatherers.size(); ++node) {
            for (const auto* state = gatherers[node]; state != nullptr; state = state->outer.get())
                addHoldsOf(*state, node);
        }
    }

    std::vector<WaitCycle> run()
    {
        for (size_t root = 0; root < m_gatherers.size(); ++root) {
            if (m_states[root] == VisitState::New)
                visit(root);
            while (!m_path.empty())
                step();
        }
        return std::move(m_cycles);
    }

private:
    enum class VisitState : quint8 { New, OnPath, Done };
    using Holders = std::unordered_map<LockId, std::vector<size_t>>;

    void addHoldsOf(const ContenderState& state, size_t node)
    {
        for (const auto& claim : state.claims) {
            if (claim.gathered || state.entered)
                (claim.shared.value_or(state.shared) ? m_readers : m_writers)[claim.lockId].push_back(node);
        }
    }

    void visit(size_t node)
    {
        m_states[node] = VisitState::OnPath;
        m_path.push_back(node);
    }

    void step()
    {
        const auto& waiter = *m_gatherers[m_path.back()];
        auto blocker = holderOf(*waiter.wanted, m_writers);
        if (!blocker && !waiter.shared)
            blocker = holderOf(*waiter.wanted, m_readers);

        if (!blocker) {
            retreat();
        } else if (m_states[*blocker] == VisitState::New) {
            visit(*blocker);
        } else {
            auto& cycle = m_cycles.emplace_back();
            while (m_states[*blocker] == VisitState::OnPath)
                cycle.push_back(retreat());
            std::ranges::reverse(cycle);
        }
    }

    const ContenderState* retreat()
    {
        const auto node = m_path.back();
        m_path.pop_back();
        m_states[node] = VisitState::Done;
        return m_gatherers[node];
    }

    /// Those that are done with are dropped for good, so that many waiters do not each go through many readers.
    std::optional<size_t> holderOf(LockId lockId, Holders& holders)
    {
        const auto found = holders.find(lockId);
        if (found == holders.end())
            return std::nullopt;
        auto& nodes = found->second;
        while (!nodes.empty() && m_states[nodes.back()] == VisitState::Done)
            nodes.pop_back();
        return nodes.empty() ? std::nullopt : std::optional(nodes.back());
    }

    std::span<const ContenderState* const> m_gatherers;
    std::vector<VisitState> m_states;
    Holders m_writers;
    Holders m_readers;
    std::vector<size_t> m_path;
    std::vector<WaitCycle> m_cycles;
};

} // namespace

std::vector<WaitCycle> waitCyclesAmong(std::span<const ContenderState* const> gatherers)
{
    return CycleSearch(gatherers).run();
}

} // namespace lockscope::analysis
