#include "lockscope/base/Clock.h"

#include "lockscope/base/Platform.h"

#include <QAbstractEventDispatcher>
#include <QCoreApplication>
#include <QRandomGenerator>
#include <QScopedValueRollback>

#include <deque>

namespace lockscope {

/// What is ready or timed on one thread. Its clocks share it, so that a thousand of them cost one timer.
class RunQueue : public QObject, public std::enable_shared_from_this<RunQueue> {
public:
    static std::shared_ptr<RunQueue> ofThisThread()
    {
        thread_local std::weak_ptr<RunQueue> current;
        auto queue = current.lock();
        if (!queue)
            current = queue = std::make_shared<RunQueue>();
        return queue;
    }

    RunQueue()
    {
        auto* dispatcher = QAbstractEventDispatcher::instance();
        if (dispatcher == nullptr)
            qFatal("lockscope needs a Qt event loop on this thread: make a QCoreApplication, or use BlockingClient");

        connect(&m_timer, &platform::PreciseTimer::timeout, this, [this] {
            m_timerSetFor = never;
            runTurn({});
        });
        // A coroutine that starts a nested event loop leaves its turn unfinished.
        connect(dispatcher, &QAbstractEventDispatcher::aboutToBlock, this, [this] {
            if (m_inTurn)
                planNextTurn();
        });
    }

    void addReady(Clock& clock, std::coroutine_handle<> coroutine)
    {
        m_ready.push_back({&clock, coroutine});
        changed();
    }

    void addTimed(Alarm& alarm, TimePoint when)
    {
        alarm.enter(m_timed, when);
        changed();
    }

    void addAtEndOfTurn(Alarm& alarm)
    {
        alarm.enter(m_atEndOfTurn, {});
        changed();
    }

    void runTurn(const std::function<void()>& work)
    {
        const auto keepAlive = shared_from_this();
        const QScopedValueRollback inTurn(m_inTurn, true);
        if (work)
            work();
        ring(m_timed, now());
        // Bounded, so that coroutines which never wait cannot keep the sockets from being read.
        for (int pass = 0; pass < maxPasses && !m_ready.empty(); ++pass)
            resumeReady();
        ring(m_atEndOfTurn, never);
        planNextTurn();
    }

protected:
    void customEvent(QEvent* /*event*/) override
    {
        m_turnPosted = false;
        runTurn({});
    }

private:
    static constexpr int maxPasses = 16;

    struct Ready {
        Clock* clock;
        std::coroutine_handle<> coroutine;
    };

    void changed()
    {
        if (!m_inTurn)
            planNextTurn();
    }

    void planNextTurn()
    {
        if ((!m_ready.empty() || !m_atEndOfTurn.empty()) && !std::exchange(m_turnPosted, true))
            QCoreApplication::postEvent(this, new QEvent(QEvent::User));
        // A timer that is set too early is left alone: one idle turn is cheaper than a system call for each alarm.
        if (!m_timed.empty() && m_timed.begin()->first < m_timerSetFor) {
            m_timerSetFor = m_timed.begin()->first;
            m_timer.start(m_timerSetFor);
        }
    }

    void resumeReady()
    {
        for (auto left = m_ready.size(); left > 0 && !m_ready.empty(); --left) {
            const auto [clock, coroutine] = m_ready.front();
            m_ready.pop_front();
            if (clock->m_frozen)
                clock->m_frozenCoroutines.push_back(coroutine);
            else
                coroutine.resume();
        }
    }

    static void ring(Timetable& timetable, TimePoint upTo)
    {
        while (!timetable.empty() && timetable.begin()->first <= upTo) {
            const auto [when, alarm] = *timetable.begin();
            if (alarm->m_clock.m_frozen) {
                alarm->enter(alarm->m_clock.m_frozenAlarms, when);
                continue;
            }
            alarm->cancel();
            const auto callback = alarm->m_callback;
            callback();
        }
    }

    std::deque<Ready> m_ready;
    Timetable m_timed;
    Timetable m_atEndOfTurn;
    platform::PreciseTimer m_timer;
    TimePoint m_timerSetFor = never;
    bool m_inTurn = false;
    bool m_turnPosted = false;
};

Clock::Clock()
    : m_queue(RunQueue::ofThisThread())
{
}

Clock::~Clock()
{
    Q_ASSERT(m_frozenCoroutines.empty() && m_frozenAlarms.empty());
}

void Clock::thaw()
{
    m_frozen = false;
    for (const auto coroutine : std::exchange(m_frozenCoroutines, {}))
        resume(coroutine);
    while (!m_frozenAlarms.empty()) {
        const auto [when, alarm] = *m_frozenAlarms.begin();
        m_queue->addTimed(*alarm, when);
    }
}

void Clock::resume(std::coroutine_handle<> coroutine)
{
    m_queue->addReady(*this, coroutine);
}

void Clock::runTurn(const std::function<void()>& work)
{
    m_queue->runTurn(work);
}

Duration Clock::drawBetween(Duration low, Duration high)
{
    auto* generator = m_seeded ? m_seeded.get() : QRandomGenerator::global();
    return low < high ? Duration(generator->bounded(qint64{low.count()}, qint64{high.count()})) : low;
}

void Clock::seed(quint32 seed)
{
    m_seeded = std::make_unique<QRandomGenerator>(seed);
}

QObject* Clock::context() const
{
    return m_queue.get();
}

Alarm::Alarm(Clock& clock, std::function<void()> callback)
    : m_clock(clock)
    , m_callback(std::move(callback))
{
}

void Alarm::setAt(TimePoint when)
{
    if (when == never)
        cancel();
    else
        m_clock.m_queue->addTimed(*this, when);
}

void Alarm::setAtEndOfTurn()
{
    if (!isSet())
        m_clock.m_queue->addAtEndOfTurn(*this);
}

void Alarm::cancel()
{
    if (m_timetable != nullptr)
        std::exchange(m_timetable, nullptr)->erase(m_entry);
}

void Alarm::enter(Timetable& timetable, TimePoint when)
{
    cancel();
    m_entry = timetable.emplace_hint(timetable.end(), when, this);
    m_timetable = &timetable;
}

} // namespace lockscope
