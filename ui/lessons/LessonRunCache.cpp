#include "ui/lessons/LessonRunCache.h"

namespace lockscope::ui {

LessonRunCache::LessonRunCache(QObject* parent)
    : QObject(parent)
{
}

LessonRunCache::~LessonRunCache()
{
    // Each run waits for its clean-up when it is destroyed. This way they clean up in parallel.
    disconnect();
    close();
}

void LessonRunCache::open(const lessons::LessonRequest& request, const QList<lessons::LessonRequest>& likelyNext)
{
    closeAllBut(likelyNext + QList{request});
    m_likelyNext = likelyNext;
    const auto& cached = findOrStart(request);
    m_open = cached.run;
    if (cached.outcome)
        present(*cached.outcome);
}

void LessonRunCache::setServer(const std::optional<redis::Server>& server)
{
    m_server = server;
    std::erase_if(m_runs, [this](const CachedRun& cached) {
        if (cached.run != m_open)
            cached.run->close();
        return cached.run != m_open;
    });
}

void LessonRunCache::close()
{
    closeAllBut({});
}

LessonRunCache::CachedRun& LessonRunCache::findOrStart(const lessons::LessonRequest& request)
{
    const auto found =
        std::ranges::find(m_runs, request, [](const CachedRun& cached) { return cached.run->request(); });
    if (found != m_runs.end())
        return *found;

    auto& cached = m_runs.emplace_back(CachedRun{new lessons::LessonRun(request, m_server, this)});
    connect(cached.run, &lessons::LessonRun::closed, cached.run, &QObject::deleteLater);
    connect(cached.run, &lessons::LessonRun::finished, this,
            [this, &cached](const Result<lessons::Recording>& outcome) {
                cached.outcome = outcome;
                if (cached.run == m_open)
                    present(outcome);
            });
    cached.run->start();
    return cached;
}

void LessonRunCache::closeAllBut(const QList<lessons::LessonRequest>& wanted)
{
    if (m_open)
        Q_EMIT aboutToClose();
    std::erase_if(m_runs, [&](const CachedRun& cached) {
        const bool hasFailed = cached.outcome && !*cached.outcome;
        if (cached.run != m_open && !hasFailed && wanted.contains(cached.run->request()))
            return false;
        cached.run->close();
        return true;
    });
    m_open = nullptr;
}

void LessonRunCache::present(const Result<lessons::Recording>& outcome)
{
    if (outcome) {
        for (const auto& request : std::as_const(m_likelyNext))
            findOrStart(request);
    }
    Q_EMIT finished(outcome);
}

} // namespace lockscope::ui
