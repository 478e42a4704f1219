#include "lockscope/base/async/Scheduler.h"

#include "lockscope/base/platform/Platform.h"

#include <QAbstractEventDispatcher>
#include <QCoreApplication>
#include <QRandomGenerator>
#include <QScopedValueRollback>

#include <deque>
#include <optional>

namespace lockscope {

/// What is ready or timed on one thread. Its schedulers share it, so that a thousand of them cost one timer.
class RunQueue : public QObject, public std::enable_shared_from_this<RunQueue> {
public:
    static std::shared_ptr<RunQueue> ofThisThread()
    {
        auto queue = current() == nullptr ? nullptr : current()->weak_from_this().lock();
        if (!queue) {
            queue = std::make_shared<RunQueue>();
            current() = queue.get();
        }
        return queue;
    }

    ~RunQueue() override
    {
        if (current() == this)
            current() = nullptr;
    }

    RunQueue()
    {
        if (m_isVirtual)
            return;
        auto* dispatcher = QAbstractEventDispatcher::instance();
        if (dispatcher == nullptr)
            qFatal("lockscope needs a Qt event loop on this thread: make a QCoreApplication, or use BlockingClient");

        m_timer.emplace();
        connect(&*m_timer, &platform::PreciseTimer::timeout, this, [this] {
            m_timerSetFor = never;
            runTick({});
        });
        // A coroutine that starts a nested event loop leaves its tick unfinished.
        connect(dispatcher, &QAbstractEventDispatcher::aboutToBlock, this, [this] {
            if (m_inTick)
                planNextTick();
        });
    }

    void addReady(Scheduler& scheduler, std::coroutine_handle<> coroutine)
    {
        m_ready.push_back({&scheduler, coroutine});
        changed();
    }

    void addTimed(Timer& timer, TimePoint when)
    {
        timer.enter(m_timed, when + m_suspended);
        changed();
    }

    void addAtEndOfTick(Timer& timer)
    {
        timer.enter(m_atEndOfTick, {});
        changed();
    }

    void runTick(const std::function<void()>& work)
    {
        const auto keepAlive = shared_from_this();
        const QScopedValueRollback inTick(m_inTick, true);
        m_suspended = timeSuspended();
        if (work)
            work();
        fire(m_timed, now() + m_suspended);
        // Bounded, so that coroutines which never wait cannot keep the sockets from being read.
        for (int pass = 0; pass < maxPasses && !m_ready.empty(); ++pass)
            resumeReady();
        fire(m_atEndOfTick, never);
        planNextTick();
    }

    /// In terms of now(), and `never` if there is nothing to run.
    [[nodiscard]] TimePoint nextTurnAt() const
    {
        if (!m_ready.empty() || !m_atEndOfTick.empty())
            return now();
        return m_timed.empty() ? never : m_timed.begin()->first - timeSuspended();
    }

    void restore(Timer& timer, TimePoint key)
    {
        timer.enter(m_timed, key);
        changed();
    }

protected:
    void customEvent(QEvent* /*event*/) override
    {
        m_tickPosted = false;
        runTick({});
    }

private:
    static constexpr int maxPasses = 16;

    struct Ready {
        Scheduler* scheduler;
        std::coroutine_handle<> coroutine;
    };

    /// A plain pointer, since MinGW frees a `thread_local` object before it runs its destructor.
    static RunQueue*& current()
    {
        thread_local RunQueue* queue = nullptr;
        return queue;
    }

    void changed()
    {
        if (!m_inTick)
            planNextTick();
    }

    void planNextTick()
    {
        if (m_isVirtual)
            return;
        if ((!m_ready.empty() || !m_atEndOfTick.empty()) && !std::exchange(m_tickPosted, true))
            QCoreApplication::postEvent(this, new QEvent(QEvent::User));
        // A timer that is set too early is left alone: one idle tick is cheaper than a system call for each timer.
        if (!m_timed.empty() && m_timed.begin()->first < m_timerSetFor) {
            m_timerSetFor = m_timed.begin()->first;
            m_timer->start(m_timerSetFor);
        }
    }

    void resumeReady()
    {
        for (auto left = m_ready.size(); left > 0 && !m_ready.empty(); --left) {
            const auto [scheduler, coroutine] = m_ready.front();
            m_ready.pop_front();
            if (scheduler->m_frozen)
                scheduler->m_frozenCoroutines.push_back(coroutine);
            else
                coroutine.resume();
        }
    }

    static void fire(Timetable& timetable, TimePoint upTo)
    {
        while (!timetable.empty() && timetable.begin()->first <= upTo) {
            const auto [when, timer] = *timetable.begin();
            if (timer->m_scheduler.m_frozen) {
                timer->enter(timer->m_scheduler.m_frozenTimers, when);
                continue;
            }
            timer->cancel();
            const auto callback = timer->m_callback;
            callback();
        }
    }

    std::deque<Ready> m_ready;
    /// Its moments include `m_suspended`, so that a sleep of the machine brings them all nearer.
    Timetable m_timed;
    Duration m_suspended = timeSuspended();
    Timetable m_atEndOfTick;
    bool m_isVirtual = detail::virtualReading != nullptr;
    std::optional<platform::PreciseTimer> m_timer;
    TimePoint m_timerSetFor = never;
    bool m_inTick = false;
    bool m_tickPosted = false;
};

Scheduler::Scheduler()
    : m_queue(RunQueue::ofThisThread())
{
}

Scheduler::~Scheduler()
{
    Q_ASSERT(m_frozenCoroutines.empty() && m_frozenTimers.empty());
}

void Scheduler::thaw()
{
    m_frozen = false;
    for (const auto coroutine : std::exchange(m_frozenCoroutines, {}))
        resume(coroutine);
    while (!m_frozenTimers.empty()) {
        const auto [when, timer] = *m_frozenTimers.begin();
        m_queue->restore(*timer, when);
    }
}

void Scheduler::resume(std::coroutine_handle<> coroutine)
{
    m_queue->addReady(*this, coroutine);
}

void Scheduler::runTick(const std::function<void()>& work)
{
    m_queue->runTick(work);
}

Duration Scheduler::drawBetween(Duration low, Duration high)
{
    auto* generator = m_seeded ? m_seeded.get() : QRandomGenerator::global();
    return low < high ? Duration(generator->bounded(qint64{low.count()}, qint64{high.count()})) : low;
}

void Scheduler::seed(quint32 seed)
{
    m_seeded = std::make_unique<QRandomGenerator>(seed);
}

QObject* Scheduler::context() const
{
    return m_queue.get();
}

VirtualTime::VirtualTime()
{
    detail::virtualReading = &m_reading;
    m_queue = RunQueue::ofThisThread();
}

VirtualTime::~VirtualTime()
{
    detail::virtualReading = nullptr;
}

bool VirtualTime::step(TimePoint limit)
{
    const auto next = m_queue->nextTurnAt();
    if (next == never || next > limit)
        return false;
    m_reading.now = std::max(m_reading.now, next);
    m_queue->runTick({});
    return true;
}

Timer::Timer(Scheduler& scheduler, std::function<void()> callback)
    : m_scheduler(scheduler)
    , m_callback(std::move(callback))
{
}

void Timer::setAt(TimePoint when)
{
    if (when == never)
        cancel();
    else
        m_scheduler.m_queue->addTimed(*this, when);
}

void Timer::setAtEndOfTick()
{
    if (!isSet())
        m_scheduler.m_queue->addAtEndOfTick(*this);
}

void Timer::cancel()
{
    if (m_timetable != nullptr)
        std::exchange(m_timetable, nullptr)->erase(m_entry);
}

void Timer::enter(Timetable& timetable, TimePoint when)
{
    cancel();
    m_entry = timetable.emplace_hint(timetable.end(), when, this);
    m_timetable = &timetable;
}

} // namespace lockscope
