#include "lockscope/base/text/Units.h"
#include "lockscope/lessons/recorder/RunLog.h"
#include "lockscope/report/text/Findings.h"
#include "lockscope/report/text/Summary.h"

namespace lockscope::lessons::recorder {

namespace {

QList<CounterValue> salesOf(const RunLog& log, int stock)
{
    const auto textFor = [stock](int sold) { return Tr::tr("Stock %1 · Sold %2").arg(stock).arg(sold); };
    QList<CounterValue> counterValues{{.at = 0s, .text = textFor(0), .left = stock}};
    for (const auto& event : log.events) {
        if (event.kind != LoggedEvent::Kind::Sold && event.kind != LoggedEvent::Kind::WriteRefused)
            continue;
        const bool isSale = event.kind == LoggedEvent::Kind::Sold;
        const int sold = counterValues.last().done + (isSale ? 1 : 0);
        counterValues.push_back({.at = event.time,
                                 .text = textFor(sold),
                                 .done = sold,
                                 .left = isSale ? static_cast<int>(event.count) : counterValues.last().left,
                                 .isTooMany = sold > stock,
                                 .client = event.client,
                                 .wasRefused = !isSale});
    }
    return counterValues;
}

QList<CounterValue> iterationCountsOf(const RunLog& log, const QString& counter)
{
    int done = 0;
    int ticks = 0;
    const auto text = [&] {
        return QString(counter).replace("{done}", QString::number(done)).replace("{ticks}", QString::number(ticks));
    };
    QList<CounterValue> counterValues{{.at = 0s, .text = text()}};
    for (const auto& event : log.events) {
        const bool isEntry = event.kind == LoggedEvent::Kind::Entered && log.isInnermost(event);
        done += isEntry ? 1 : 0;
        ticks = std::max(ticks, event.iteration);
        if (text() == counterValues.last().text)
            continue;
        counterValues.push_back({.at = event.time,
                                 .text = text(),
                                 .done = done,
                                 .isTooMany = !log.reruns.empty() && event.time >= log.reruns.front().time,
                                 .client = isEntry ? std::optional(event.client) : std::nullopt});
    }
    return counterValues;
}

LessonVerdict classify(const RunLog& log)
{
    const auto& result = log.result;
    if (result.stalled)
        return {LessonVerdict::Kind::Stuck, Tr::tr("Stuck")};
    if (result.foreignReleases > 0)
        return {LessonVerdict::Kind::ForeignRelease, Tr::tr("Wrong lock deleted")};
    if (result.oversold > 0)
        return {LessonVerdict::Kind::Oversold, Tr::tr("Oversold by %1").arg(result.oversold)};
    if (result.violations > 0 && result.staleWritesRefused > 0)
        return {LessonVerdict::Kind::Fenced, Tr::tr("Stale write refused")};
    if (result.violations > 0)
        return {LessonVerdict::Kind::Overlap, Tr::tr("Two holders")};
    if (result.waitCycles > 0)
        return {LessonVerdict::Kind::Stalled, Tr::tr("Stalled")};
    if (!log.reruns.empty())
        return {LessonVerdict::Kind::RanTwice, Tr::tr("Ran twice")};
    return {LessonVerdict::Kind::Safe, Tr::tr("Safe")};
}

} // namespace

QList<CounterValue> counterValuesOf(const RunLog& log, const QString& counter)
{
    const auto& stock = log.result.scenario.stock;
    return stock ? salesOf(log, *stock) : iterationCountsOf(log, counter);
}

QList<RecordedFinding> findingsOf(const RunLog& log)
{
    std::multimap<Duration, RecordedFinding> byTime;
    for (const auto& found : log.result.findings) {
        // A lease that only outlasts the run has blocked nobody.
        if (found.kind == analysis::Finding::Kind::LeakedLock && !log.result.stalled)
            continue;
        auto& finding = byTime.emplace(found.at, RecordedFinding{found.at, report::titleOf(found.kind)})->second;
        for (const auto& contender : found.contenders)
            finding.clients << log.indexOf(contender);
    }
    for (const auto& [time, client, firstClient] : log.reruns)
        byTime.emplace(time, RecordedFinding{time, Tr::tr("Second run in one tick"), {client, firstClient}});

    QList<RecordedFinding> findings;
    for (const auto& [time, finding] : byTime)
        findings << finding;
    return findings;
}

QString figuresTextOf(const RunLog& log)
{
    const auto& result = log.result;
    if (const auto stock = result.scenario.stock)
        return Tr::tr("Sold %1 of %2.").arg(log.countOf(LoggedEvent::Kind::Sold)).arg(*stock);
    if (log.isScheduled())
        return Tr::tr("Ticks: %1. Runs: %2.").arg(log.ticks()).arg(log.countOf(LoggedEvent::Kind::Entered));
    return Tr::tr("The longest wait was %1.").arg(formatDuration(result.waits.max()));
}

LessonVerdict verdictOf(const RunLog& log)
{
    auto verdict = classify(log);
    verdict.sentence = figuresTextOf(log) + u' ' + report::checkerVerdictOf(log.result);
    return verdict;
}

} // namespace lockscope::lessons::recorder
