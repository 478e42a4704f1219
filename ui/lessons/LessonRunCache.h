#pragma once

#include "lockscope/lessons/LessonRun.h"

#include <list>

namespace lockscope::ui {

/// Keeps the run of the open lesson alive, and runs ahead what is likely to be asked for next, so that a click seldom
/// waits. Unless a server is set, each run starts a sandbox of its own, so that its keys stay out of any list in view.
class LessonRunCache : public QObject {
    Q_OBJECT

public:
    explicit LessonRunCache(QObject* parent);
    ~LessonRunCache() override;

    /// Closes the open run, and any other that is not asked for here. finished() may come from inside it.
    void open(const lessons::LessonRequest& request, const QList<lessons::LessonRequest>& likelyNext);
    /// A disposable one, for the runs to come. Those that were started ahead are closed.
    void setServer(const std::optional<redis::Server>& server);
    /// Removes the keys of all runs, without waiting for that.
    void close();

    /// Null while no lesson is open.
    [[nodiscard]] const lessons::LessonRun* openRun() const { return m_open; }

Q_SIGNALS:
    /// Of the open run only.
    void finished(const lockscope::Result<lockscope::lessons::Recording>& outcome);
    void aboutToClose();

private:
    struct CachedRun {
        lessons::LessonRun* run;
        std::optional<Result<lessons::Recording>> outcome;
    };

    CachedRun& findOrStart(const lessons::LessonRequest& request);
    void closeAllBut(const QList<lessons::LessonRequest>& wanted);
    void present(const Result<lessons::Recording>& outcome);

    std::optional<redis::Server> m_server;
    std::list<CachedRun> m_runs;
    const lessons::LessonRun* m_open = nullptr;
    QList<lessons::LessonRequest> m_likelyNext;
};

} // namespace lockscope::ui
