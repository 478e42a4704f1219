#pragma once

#include "lockscope/base/async/Scope.h"

namespace lockscope::engine {

/// Collects the answers of several servers, without letting one that hangs hold up a decision.
template <typename Answer>
class Quorum : public std::enable_shared_from_this<Quorum<Answer>> {
public:
    /// `isYes` says which answers count towards the `needed`.
    Quorum(size_t members, size_t needed, bool (*isYes)(const Answer&))
        : m_answers(members)
        , m_needed(needed)
        , m_isYes(isYes)
    {
    }

    void ask(size_t member, Task<Answer> question) { std::ignore = listen(member, std::move(question)); }

    void record(size_t member, Answer answer)
    {
        ++(m_isYes(answer) ? m_yes : m_no);
        m_answers[member] = std::move(answer);
        m_answered.notify();
    }

    /// Ends when all have answered, or a moment after the rest can no longer change the result.
    /// A majority does not wait for the `down` members, whose servers are known to be down.
    [[nodiscard]] Task<> decision(Scheduler& scheduler, size_t down)
    {
        constexpr auto grace = 50ms;
        auto deadline = never;
        while (m_yes + m_no + (isReached() ? down : 0) < m_answers.size() && now() < deadline) {
            if (isReached() || m_no > m_answers.size() - m_needed)
                deadline = std::min(deadline, now() + grace);
            co_await m_answered.wait(scheduler, deadline);
        }
    }

    [[nodiscard]] bool isReached() const { return m_yes >= m_needed; }
    /// Empty for those who have not answered yet.
    [[nodiscard]] const std::vector<std::optional<Answer>>& answers() const { return m_answers; }

private:
    Task<> listen(size_t member, Task<Answer> question)
    {
        const auto self = this->shared_from_this();
        record(member, co_await question);
    }

    std::vector<std::optional<Answer>> m_answers;
    size_t m_needed;
    bool (*m_isYes)(const Answer&);
    size_t m_yes = 0;
    size_t m_no = 0;
    AsyncEvent m_answered;
};

} // namespace lockscope::engine
