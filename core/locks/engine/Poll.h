#pragma once

#include "lockscope/base/Scope.h"

namespace lockscope::engine {

/// Collects the answers of several servers, without letting one that hangs hold up a decision.
template <typename Answer>
class Poll : public std::enable_shared_from_this<Poll<Answer>> {
public:
    /// `isYes` says which answers count towards the `quorum`.
    Poll(size_t voters, size_t quorum, bool (*isYes)(const Answer&))
        : m_answers(voters)
        , m_quorum(quorum)
        , m_isYes(isYes)
    {
    }

    void ask(size_t voter, Task<Answer> question) { std::ignore = listen(voter, std::move(question)); }

    void record(size_t voter, Answer answer)
    {
        ++(m_isYes(answer) ? m_ayes : m_noes);
        m_answers[voter] = std::move(answer);
        m_news.notify();
    }

    /// Ends when all have answered, or a moment after the rest can no longer change the result.
    /// A majority does not wait for the `excused`, whose servers are known to be down.
    [[nodiscard]] Task<> close(Clock& clock, size_t excused)
    {
        constexpr auto grace = 50ms;
        auto deadline = never;
        while (m_ayes + m_noes + (isCarried() ? excused : 0) < m_answers.size() && now() < deadline) {
            if (isCarried() || m_noes > m_answers.size() - m_quorum)
                deadline = std::min(deadline, now() + grace);
            co_await m_news.wait(clock, deadline);
        }
    }

    [[nodiscard]] bool isCarried() const { return m_ayes >= m_quorum; }
    /// Empty for those who have not answered yet.
    [[nodiscard]] const std::vector<std::optional<Answer>>& answers() const { return m_answers; }

private:
    Task<> listen(size_t voter, Task<Answer> question)
    {
        const auto self = this->shared_from_this();
        record(voter, co_await question);
    }

    std::vector<std::optional<Answer>> m_answers;
    size_t m_quorum;
    bool (*m_isYes)(const Answer&);
    size_t m_ayes = 0;
    size_t m_noes = 0;
    AsyncEvent m_news;
};

} // namespace lockscope::engine
