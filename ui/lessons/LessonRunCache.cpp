#include "ui/lessons/LessonRunCache.h"

#include "ui/session/Session.h"

namespace lockscope::ui {

namespace {

std::optional<redis::Server> sandboxInView(const Session& session)
{
    if (!session.isSandbox() || !session.server() || session.sandboxIsDown()
        || session.sandbox().kind() != Deployment::Kind::Single)
        return std::nullopt;
    return session.sandbox().server();
}

} // namespace

LessonRunCache::LessonRunCache(const Session& session, QObject* parent)
    : QObject(parent)
    , m_session(session)
{
}

LessonRunCache::~LessonRunCache()
{
    // Each run waits for its clean-up when it is destroyed. This way they clean up side by side.
    disconnect();
    close();
}

void LessonRunCache::open(const lessons::LessonRequest& request, const QList<lessons::LessonRequest>& likelyNext)
{
    closeAllBut(likelyNext + QList{request});
    m_likelyNext = likelyNext;
    const auto& take = takeOf(request);
    m_open = take.run;
    if (take.outcome)
        present(*take.outcome);
}

void LessonRunCache::close()
{
    closeAllBut({});
}

LessonRunCache::Take& LessonRunCache::takeOf(const lessons::LessonRequest& request)
{
    const auto found = std::ranges::find(m_takes, request, [](const Take& take) { return take.run->request(); });
    if (found != m_takes.end())
        return *found;

    auto& take = m_takes.emplace_back(Take{new lessons::LessonRun(request, sandboxInView(m_session), this)});
    connect(take.run, &lessons::LessonRun::closed, take.run, &QObject::deleteLater);
    connect(take.run, &lessons::LessonRun::finished, this, [this, &take](const Outcome& outcome) {
        take.outcome = outcome;
        if (take.run == m_open)
            present(outcome);
    });
    take.run->start();
    return take;
}

void LessonRunCache::closeAllBut(const QList<lessons::LessonRequest>& wanted)
{
    if (m_open)
        Q_EMIT aboutToClose();
    std::erase_if(m_takes, [&](const Take& take) {
        const bool hasFailed = take.outcome && !*take.outcome;
        if (take.run != m_open && !hasFailed && wanted.contains(take.run->request()))
            return false;
        take.run->close();
        return true;
    });
    m_open = nullptr;
}

void LessonRunCache::present(const Outcome& outcome)
{
    if (outcome) {
        for (const auto& request : std::as_const(m_likelyNext))
            takeOf(request);
    }
    Q_EMIT finished(outcome);
}

} // namespace lockscope::ui
