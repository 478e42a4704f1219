#include "lockscope/base/text/Units.h"
#include "lockscope/lessons/recorder/Parts.h"
#include "lockscope/report/Findings.h"
#include "lockscope/report/Summary.h"

namespace lockscope::lessons::recorder {

namespace {

QList<Tally> salesOf(const Evidence& evidence, int stock)
{
    const auto textFor = [stock](int sold) { return Tr::tr("Stock %1 · Sold %2").arg(stock).arg(sold); };
    QList<Tally> tallies{{.at = 0s, .text = textFor(0), .left = stock}};
    for (const auto& deed : evidence.deeds) {
        if (deed.kind != LoggedEvent::Kind::Sold && deed.kind != LoggedEvent::Kind::WriteRefused)
            continue;
        const bool isSale = deed.kind == LoggedEvent::Kind::Sold;
        const int sold = tallies.last().done + (isSale ? 1 : 0);
        tallies.push_back({.at = deed.time,
                           .text = textFor(sold),
                           .done = sold,
                           .left = isSale ? static_cast<int>(deed.count) : tallies.last().left,
                           .isTooMany = sold > stock,
                           .client = deed.client,
                           .wasRefused = !isSale});
    }
    return tallies;
}

QList<Tally> turnsOf(const Evidence& evidence, const QString& counter)
{
    int done = 0;
    int ticks = 0;
    const auto text = [&] {
        return QString(counter).replace("{done}", QString::number(done)).replace("{ticks}", QString::number(ticks));
    };
    QList<Tally> tallies{{.at = 0s, .text = text()}};
    for (const auto& deed : evidence.deeds) {
        const bool isEntry = deed.kind == LoggedEvent::Kind::Entered;
        done += isEntry ? 1 : 0;
        ticks = std::max(ticks, deed.turn);
        if (text() == tallies.last().text)
            continue;
        tallies.push_back({.at = deed.time,
                           .text = text(),
                           .done = done,
                           .isTooMany = !evidence.reruns.empty() && deed.time >= evidence.reruns.front().time,
                           .client = isEntry ? std::optional(deed.client) : std::nullopt});
    }
    return tallies;
}

LessonVerdict rulingOn(const Evidence& evidence)
{
    const auto& result = evidence.result;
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
    if (!evidence.reruns.empty())
        return {LessonVerdict::Kind::RanTwice, Tr::tr("Ran twice")};
    return {LessonVerdict::Kind::Safe, Tr::tr("Safe")};
}

} // namespace

QList<Tally> talliesOf(const Evidence& evidence, const QString& counter)
{
    const auto& stock = evidence.result.scenario.stock;
    return stock ? salesOf(evidence, *stock) : turnsOf(evidence, counter);
}

QList<RecordedFinding> findingsOf(const Evidence& evidence)
{
    std::multimap<Duration, RecordedFinding> byTime;
    for (const auto& found : evidence.result.findings) {
        // A lease that merely outlasts the run keeps nobody out.
        if (found.kind == load::Finding::Kind::LeakedLock && !evidence.result.stalled)
            continue;
        auto& finding = byTime.emplace(found.at, RecordedFinding{found.at, report::titleOf(found.kind)})->second;
        for (const auto& contender : found.contenders)
            finding.clients << evidence.indexOf(contender);
    }
    for (const auto& [time, client, firstClient] : evidence.reruns)
        byTime.emplace(time, RecordedFinding{time, Tr::tr("Second run in one tick"), {client, firstClient}});

    QList<RecordedFinding> findings;
    for (const auto& [time, finding] : byTime)
        findings << finding;
    return findings;
}

QString scoreOf(const Evidence& evidence)
{
    const auto& result = evidence.result;
    if (const auto stock = result.scenario.stock)
        return Tr::tr("Sold %1 of %2.").arg(evidence.countOf(LoggedEvent::Kind::Sold)).arg(*stock);
    if (evidence.isScheduled())
        return Tr::tr("Ticks: %1. Runs: %2.").arg(evidence.ticks()).arg(evidence.countOf(LoggedEvent::Kind::Entered));
    return Tr::tr("The longest wait was %1.").arg(formatDuration(result.waits.max()));
}

LessonVerdict verdictOf(const Evidence& evidence)
{
    auto verdict = rulingOn(evidence);
    verdict.sentence = scoreOf(evidence) + u' ' + report::checkerVerdictOf(evidence.result);
    return verdict;
}

} // namespace lockscope::lessons::recorder
