#include "Gauges.h"

#include <QEventLoop>
#include <QFile>
#include <QTextStream>
#include <QTimer>

namespace lockscope::testing {

namespace {

Duration timeSpentWaitingForAProcessor()
{
    static QFile statistics("/proc/thread-self/schedstat");
    if (!statistics.isOpen() && !statistics.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        return {};
    statistics.seek(0);
    return std::chrono::nanoseconds(statistics.read(100).split(' ').value(1).toLongLong());
}

} // namespace

StallTable::StallTable(Duration phaseLength)
    : m_phaseLength(phaseLength)
{
    print("| While                        | Longest stall | Window's own   | Memory after | Took "
          "|\n|---|---:|---:|---:|---:|");
}

void StallTable::measure(const char* phase, const std::function<void(int)>& act)
{
    QTimer hands;
    hands.callOnTimeout([&act, step = 0]() mutable { act(step++); });
    hands.start(200ms);
    measureUntil(phase, [end = now() + m_phaseLength] { return now() >= end; });
}

void StallTable::measureOnce(const char* phase, const std::function<void()>& act, const std::function<bool()>& isDone)
{
    bool hasActed = false;
    int ticksSinceDone = 0;
    QTimer::singleShot(0ms, [&] {
        act();
        hasActed = true;
    });
    // A second tick, so that painting the outcome counts.
    measureUntil(phase, [&] { return hasActed && isDone() && ++ticksSinceDone == 2; });
}

void StallTable::measureUntil(const char* phase, const std::function<bool()>& isOver)
{
    Duration longest{};
    Duration longestOwn{};
    const auto start = now();
    waitUntil(phase, [&, lastWaited = timeSpentWaitingForAProcessor(), last = now()]() mutable {
        const auto waited = timeSpentWaitingForAProcessor();
        const auto moment = now();
        const auto stall = moment - std::exchange(last, moment);
        longest = std::max(longest, stall);
        longestOwn = std::max(longestOwn, stall - (waited - std::exchange(lastWaited, waited)));
        return isOver();
    });
    m_longestOwn = std::max(m_longestOwn, longestOwn);
    print(QString::asprintf("| %-28s | %10.1f ms | %11.1f ms | %9.0f MB | %7.3f s |", phase, toMilliseconds(longest),
                            toMilliseconds(longestOwn), memoryUse("VmRSS"), toSeconds(now() - start)));
}

bool StallTable::conclude() const
{
    print({});
    return reportAgainstLimit("The window's own longest stall", toMilliseconds(m_longestOwn), 50, "ms");
}

double memoryUse(const QByteArray& field, const QString& process)
{
    QFile status("/proc/" + process + "/status");
    status.open(QIODevice::ReadOnly);
    const auto words = status.readAll().simplified().split(' ');
    return words.value(words.indexOf(field + ':') + 1).toDouble() * 1024 / 1e6;
}

void waitUntil(const char* what, const std::function<bool()>& condition)
{
    QEventLoop loop;
    QTimer ticks;
    ticks.setTimerType(Qt::PreciseTimer);
    ticks.callOnTimeout([&, deadline = now() + 10min] {
        if (condition())
            loop.quit();
        else if (now() > deadline)
            qFatal("Gave up waiting for %s", what);
    });
    ticks.start(1ms);
    loop.exec();
}

void print(const QString& line)
{
    QTextStream(stdout) << line << '\n';
}

bool reportAgainstLimit(const char* what, double figure, double limit, const char* unit)
{
    const bool isWithin = figure <= limit;
    print(QString::asprintf("%s: %.2f %s (limit %g %s)%s", what, figure, unit, limit, unit, isWithin ? "" : " MISSED"));
    return isWithin;
}

} // namespace lockscope::testing
