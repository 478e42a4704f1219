#include "lockscope/locks/Runtime.h"

#include "lockscope/base/Application.h"
#include "lockscope/base/async/WorkerThread.h"
#include "lockscope/base/platform/Platform.h"

#include <clocale>

namespace lockscope {

namespace {

std::unique_ptr<QCoreApplication> applicationIfMissing()
{
    if (QCoreApplication::instance() != nullptr)
        return nullptr;
    static std::string name = "lockscope";
    static std::array<char*, 2> arguments{name.data(), nullptr};
    static int count = 1;

    // Qt takes the locale from the environment, which would change how the program's printf and strtod treat numbers.
    const std::string locale = std::setlocale(LC_ALL, nullptr);
    auto application = makeQuietApplication(count, arguments.data());
    std::setlocale(LC_ALL, locale.c_str());
    return application;
}

} // namespace

Runtime::Runtime()
    : m_application(applicationIfMissing())
    , m_forkCount(platform::forkCount())
{
    platform::withSignalsBlocked(
        [this] { m_thread = std::make_unique<WorkerThread>(QStringLiteral("lockscope I/O")); });
    m_thread->call([this] {
        m_scheduler = std::make_unique<Scheduler>();
        m_endOfTick = std::make_unique<Timer>(*m_scheduler, [this] {
            for (auto* done : m_answered)
                done->release();
            m_answered.clear();
        });
    });
}

Runtime::~Runtime()
{
    // Each would wait for the thread, or touch descriptors that are the parent's too.
    if (isInherited()) {
        std::ignore =
            std::tuple(m_thread.release(), m_endOfTick.release(), m_scheduler.release(), m_application.release());
        return;
    }
    m_thread->call([this] {
        m_endOfTick.reset();
        m_scheduler.reset();
    });
}

void Runtime::post(std::function<void()> work)
{
    if (isInherited())
        return;
    std::unique_lock guard(m_mutex);
    m_posted.push_back(std::move(work));
    if (m_posted.size() > 1)
        return;
    guard.unlock();
    m_thread->post([this] { runPosted(); });
}

bool Runtime::isIoThread() const
{
    return m_thread->isCurrent();
}

bool Runtime::isInherited() const
{
    return platform::forkCount() != m_forkCount;
}

// A caller that is woken may take our processor, and would hold up the rest of the tick.
void Runtime::wakeAtEndOfTurn(QSemaphore& done)
{
    m_answered.push_back(&done);
    m_endOfTick->setAtEndOfTick();
}

void Runtime::runPosted()
{
    std::unique_lock guard(m_mutex);
    const auto posted = std::exchange(m_posted, {});
    guard.unlock();
    m_scheduler->runTick([&posted] {
        for (const auto& work : posted)
            work();
    });
}

} // namespace lockscope
