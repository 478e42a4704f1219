#include "lockscope/inspect/release/ClientWatch.h"

#include "lockscope/locks/Keys.h"

namespace lockscope::inspect {

ClientWatch::ClientWatch(const redis::Server& server, const ReleasePlan& plan)
    : m_client(redis::Client::create(m_scheduler, {.server = server, .access = redis::Access::ReadOnly}))
    , m_feed(*m_client, m_feedStatus, usualFeedBudget)
    , m_scope(m_scheduler)
{
    if (plan.steps.isEmpty())
        return;
    auto prefix = plan.steps.first().name;
    for (const auto& step : plan.steps) {
        const auto& state = step.shown->state();
        m_deadlines[state.name] = state.ttl ? state.askedAt + *state.ttl : never;
        while (!state.name.startsWith(prefix))
            prefix.chop(1);
    }
    connect(&m_feed, &Feed::releaseNotified, this, [this](const QByteArray& channel) {
        for (const auto& name : keys::namesOfChannel(channel))
            m_deadlines.remove(name);
    });
    connect(&m_feed, &Feed::interrupted, this, [this] { m_hadGap = true; });
    m_scope.spawn(poll(redis::literalPattern(prefix) + '*'));
}

Task<> ClientWatch::close()
{
    m_scope.stop();
    m_client->link().cut();
    return m_scope.drain();
}

Task<> ClientWatch::poll(QByteArray match)
{
    constexpr qsizetype mostInRound = 500;
    for (qsizetype round = 0; !m_scope.isStopping(); ++round) {
        m_feed.maintain(match);
        m_hadGap = m_hadGap || m_feedStatus.state == FeedState::Dropped;
        std::vector<Task<>> reads;
        const auto names = m_deadlines.keys();
        const auto rounds = names.size() / mostInRound + 1;
        for (qsizetype place = 0; const auto& name : names) {
            const bool isItsRound = place++ % rounds == round % rounds;
            if (!hasEnded(name) && (isItsRound || m_deadlines.value(name) < now() + 2s))
                reads.push_back(readTtl(name));
        }
        for (auto& sample : reads)
            co_await sample;
        co_await sleepUntil(m_scheduler, now() + 200ms, m_scope.stopToken());
    }
}

// An expiry is not announced, so a hold lasts only while each deadline is seen to move before it passes.
Task<> ClientWatch::readTtl(QByteArray name)
{
    const auto askedAt = now();
    const auto ttl = co_await m_client->send(redis::Command("PTTL", name));
    if (ttl && !hasEnded(name))
        m_deadlines[name] = ttl->integer == -1 ? never : askedAt + Milliseconds(ttl->integer);
}

} // namespace lockscope::inspect
