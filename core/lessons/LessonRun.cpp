#include "lockscope/lessons/LessonRun.h"

#include "lockscope/lessons/Recorder.h"
#include "lockscope/load/context/Trace.h"

#include <QRandomGenerator>

namespace lockscope::lessons {

namespace {

QByteArray nextPrefixFor(const QString& lesson, bool mayBeShared)
{
    static std::atomic<int> runs = 0;
    // Another window may be giving the same lesson on a disposable server.
    static const int ownBase = QRandomGenerator::system()->bounded(1'000'000);
    return "lesson:" + lesson.toUtf8() + ':' + QByteArray::number(++runs + (mayBeShared ? ownBase : 0)) + ':';
}

} // namespace

LessonRun::LessonRun(LessonRequest request, std::optional<redis::Server> sandbox, QObject* parent)
    : QObject(parent)
    , m_request(std::move(request))
    , m_server(std::move(sandbox))
    , m_prefix(nextPrefixFor(m_request.lesson, m_server.has_value()))
{
}

LessonRun::~LessonRun() = default;

void LessonRun::start()
{
    const auto scenario = scenarioOf(m_request);
    if (!scenario) {
        const auto refuse = [this, error = scenario.error()] { report({.error = error}); };
        QMetaObject::invokeMethod(this, refuse, Qt::QueuedConnection);
        return;
    }
    if (scenario->topology != load::SandboxTopology::Single || scenario->harmsNodes())
        m_server.reset();
    m_run = std::make_unique<load::Run>(
        *scenario, forRecording({.server = m_server, .isSandbox = true, .prefix = m_prefix, .lingers = true}));
    // Queued, so that a slot may destroy this, and the run with it.
    connect(m_run.get(), &load::Run::finished, this, &LessonRun::report, Qt::QueuedConnection);
    connect(m_run.get(), &load::Run::closed, this, &LessonRun::forgetRun, Qt::QueuedConnection);
    m_run->start();
}

void LessonRun::close()
{
    if (std::exchange(m_isClosing, true))
        return;
    if (m_run)
        m_run->stop();
    else
        QMetaObject::invokeMethod(this, &LessonRun::closed, Qt::QueuedConnection);
}

void LessonRun::report(const load::RunResult& result)
{
    if (m_isClosing)
        return;
    const auto trace = m_run ? m_run->trace() : load::Trace();
    if (!result.error)
        m_server = trace.server;
    Q_EMIT finished(recordingOf(m_request, result, trace));
}

void LessonRun::forgetRun()
{
    m_run.reset();
    if (m_isClosing)
        Q_EMIT closed();
}

} // namespace lockscope::lessons
