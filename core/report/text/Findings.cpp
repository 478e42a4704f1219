#include "lockscope/report/text/Findings.h"

#include "lockscope/base/text/Units.h"
#include "lockscope/report/text/Wording.h"

namespace lockscope::report {

namespace {

using analysis::Finding;

/// The parts of which a finding's sentence is made.
struct SentenceParts {
    QStringList contenders;
    QString first;
    QString lock;
    QString time;
};

QString rivalsIn(const SentenceParts& parts)
{
    constexpr qsizetype mostNamed = 3;
    auto rivals = parts.contenders.mid(1, mostNamed).join(Tr::tr("; "));
    if (parts.contenders.size() > mostNamed + 1)
        rivals = Tr::tr("%1 and %2 more").arg(rivals, formatCount(parts.contenders.size() - mostNamed - 1));
    return rivals;
}

/// Only a trace knows how long the holder went on, and who got in meanwhile.
QString lostLeaseSentence(const Finding& finding, const SentenceParts& parts)
{
    if (!finding.lasted)
        return Tr::tr("By %1, %2 no longer had “%3”, which it had not released.")
            .arg(parts.time, parts.first, parts.lock);
    const auto loss = finding.afterForcedRelease
                        ? Tr::tr("At %1, “%2” was removed under %3, which found that out %4 later.")
                        : Tr::tr("At %1, the lease on “%2” ran out under %3, which found that out %4 later.");
    const auto rivals = rivalsIn(parts);
    return Tr::tr("%1 %2").arg(loss.arg(parts.time, parts.lock, parts.first, formatDuration(*finding.lasted)),
                               finding.amount == 0
                                   ? Tr::tr("Nobody else was inside.")
                                   : Tr::tr("Inside meanwhile: %1.").arg(rivals.isEmpty() ? parts.first : rivals));
}

QString overlapSentence(const Finding& finding, const SentenceParts& parts)
{
    auto rivals = rivalsIn(parts);
    if (rivals.isEmpty())
        rivals = finding.acrossShards ? Tr::tr("a holder in another shard") : Tr::tr("another holder");
    const auto sentence = finding.afterForcedRelease
                            ? Tr::tr("At %1, after a force-release, %2 entered “%3” with %4 still inside.")
                            : Tr::tr("At %1, %2 entered “%3” with %4 still inside.");
    return sentence.arg(parts.time, parts.first, parts.lock, rivals);
}

QString cycleSentence(const Finding& finding, const SentenceParts& parts)
{
    constexpr qsizetype mostLinks = 4;
    QStringList links;
    for (qsizetype index = 0; index < std::min(finding.locks.size(), mostLinks); ++index) {
        links << Tr::tr("%1 had “%2” and wanted “%3”")
                     .arg(parts.contenders.value(index), finding.locks[index],
                          finding.locks[(index + 1) % finding.locks.size()]);
    }
    if (finding.locks.size() > mostLinks)
        links << Tr::tr("and so on, through %1 locks").arg(finding.locks.size());
    if (!finding.lasted)
        return Tr::tr("From %1: %2.").arg(parts.time, links.join(Tr::tr("; ")));
    return Tr::tr("From %1, for %2: %3.").arg(parts.time, formatDuration(*finding.lasted), links.join(Tr::tr("; ")));
}

QString sentenceOf(const Finding& finding, const SentenceParts& parts)
{
    switch (finding.kind) {
    case Finding::Kind::Overlap:
        return overlapSentence(finding, parts);
    case Finding::Kind::LostUpdate:
        return Tr::tr("At %1, %2 wrote the stock that “%3” guards, and undid %4.")
            .arg(parts.time, parts.first, parts.lock,
                 counted(finding.amount, Tr::tr("another holder’s sale"), Tr::tr("%1 sales of other holders")));
    case Finding::Kind::Oversale:
        return Tr::tr("At %1, %2 sold a unit that was not there. That took the stock that “%3” guards to −%4.")
            .arg(parts.time, parts.first, parts.lock, formatCount(finding.amount));
    case Finding::Kind::ForeignRelease:
        return Tr::tr("At %1, %2 deleted “%3”, which by then belonged to %4.")
            .arg(parts.time, parts.first, parts.lock, parts.contenders.value(1, Tr::tr("another holder")));
    case Finding::Kind::TokenOrder:
        return Tr::tr("At %1, %2 got the token %3 for “%4”, although %5 had been issued already.")
            .arg(parts.time, parts.first, QString::number(finding.amount), parts.lock, QString::number(finding.bound));
    case Finding::Kind::LostLease:
        return lostLeaseSentence(finding, parts);
    case Finding::Kind::LeakedLock:
        if (parts.contenders.isEmpty())
            return Tr::tr("“%1” was still held after the run.").arg(parts.lock);
        return Tr::tr("At %1, %2 left without releasing “%3”, which was still held after the run.")
            .arg(parts.time, parts.first, parts.lock);
    case Finding::Kind::Starvation:
        return Tr::tr("Around %1, %2 waited %3 for “%4”, while others got it %5 times.")
            .arg(parts.time, parts.first, formatDuration(finding.lasted.value_or(0s)), parts.lock,
                 formatCount(finding.amount));
    case Finding::Kind::WaitCycle:
        break;
    }
    return cycleSentence(finding, parts);
}

} // namespace

QString titleOf(Finding::Kind kind)
{
    switch (kind) {
    case Finding::Kind::Overlap:
        return Tr::tr("Overlapping holders");
    case Finding::Kind::LostUpdate:
        return Tr::tr("Lost update");
    case Finding::Kind::Oversale:
        return Tr::tr("Oversold");
    case Finding::Kind::ForeignRelease:
        return Tr::tr("Foreign release");
    case Finding::Kind::TokenOrder:
        return Tr::tr("Token out of order");
    case Finding::Kind::LostLease:
        return Tr::tr("Lost lease");
    case Finding::Kind::LeakedLock:
        return Tr::tr("Leaked lock");
    case Finding::Kind::Starvation:
        return Tr::tr("Starvation");
    case Finding::Kind::WaitCycle:
        break;
    }
    return Tr::tr("Wait cycle");
}

QList<FindingText> findingsOf(const load::RunResult& result)
{
    QList<FindingText> texts;
    for (const auto& finding : result.findings) {
        SentenceParts parts{.lock = finding.locks.value(0),
                            .time = Tr::tr("%1 s").arg(toSeconds(finding.at), 0, 'f', 3)};
        for (const auto& contender : finding.contenders)
            parts.contenders << result.labelOf(contender);
        parts.first = parts.contenders.value(0);
        auto sentence = sentenceOf(finding, parts);
        if (finding.kind == Finding::Kind::LostUpdate && finding.amount > result.lostUpdates)
            sentence = Tr::tr("%1 A later write brought sales back, so fewer are missing in the end.").arg(sentence);
        texts << FindingText{isDeadlock(finding, result) ? Tr::tr("Deadlock") : titleOf(finding.kind), sentence};
    }
    return texts;
}

} // namespace lockscope::report
