#include "lockscope/locks/Runtime.h"

#include "lockscope/base/WorkerThread.h"

#include <QTimer>

#include <clocale>
#include <thread>

namespace lockscope {

namespace {

// With a server this near, putting a thread to sleep and waking it costs more time and processor than the wait itself.
constexpr auto quickCall = 300us;
constexpr auto callerStaysAwake = 200us;
constexpr auto ioThreadStaysAwake = 60us;
constexpr int slowCallsBeforeSleeping = 8;

std::unique_ptr<QCoreApplication> applicationIfMissing()
{
    if (QCoreApplication::instance() != nullptr)
        return nullptr;
    static std::string name = "lockscope";
    static std::array<char*, 2> arguments{name.data(), nullptr};
    static int count = 1;

    // Qt takes the locale from the environment, which would change how the program's printf and strtod treat numbers.
    const std::string locale = std::setlocale(LC_ALL, nullptr);
    auto application = std::make_unique<QCoreApplication>(count, arguments.data());
    std::setlocale(LC_ALL, locale.c_str());
    return application;
}

} // namespace

Runtime::Runtime()
    : m_application(applicationIfMissing())
    , m_thread(std::make_unique<WorkerThread>(QStringLiteral("lockscope I/O")))
{
    m_thread->call([this] {
        m_clock = std::make_unique<Clock>();
        m_awake = std::make_unique<QTimer>();
        m_awake->callOnTimeout(m_awake.get(), [this] { stayAwake(); });
    });
}

Runtime::~Runtime()
{
    m_thread->call([this] {
        m_awake.reset();
        m_clock.reset();
    });
}

void Runtime::post(std::function<void()> work)
{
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

void Runtime::block(QSemaphore& done)
{
    const auto start = now();
    // Only a lone caller: several would take the processors from the thread that they wait for.
    if (++m_blockedThreads == 1 && m_nearness > 0) {
        while (done.available() == 0 && now() - start < callerStaysAwake)
            std::this_thread::yield();
    }
    done.acquire();
    --m_blockedThreads;
    m_nearness = now() - start < quickCall ? slowCallsBeforeSleeping : std::max(m_nearness - 1, 0);
}

// A timer of no length keeps the event loop polling.
void Runtime::stayAwake()
{
    if (now() < m_awakeUntil)
        std::this_thread::yield();
    else
        m_awake->stop();
}

void Runtime::runPosted()
{
    std::unique_lock guard(m_mutex);
    const auto posted = std::exchange(m_posted, {});
    guard.unlock();
    m_clock->runTurn([&posted] {
        for (const auto& work : posted)
            work();
    });
    m_awakeUntil = now() + ioThreadStaysAwake;
    if (m_nearness > 0 && !m_awake->isActive())
        m_awake->start(0);
}

} // namespace lockscope
