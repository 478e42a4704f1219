#include "lockscope/base/text/Language.h"
#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/text/Text.h"

namespace lockscope::inspect {

namespace {

QString describeNote(EventNote note)
{
    switch (note) {
    case EventNote::Guess:
        return Tr::tr("a guess");
    case EventNote::MayBeRetaken:
        return Tr::tr("or taken again");
    case EventNote::LostInRestart:
        return Tr::tr("lost in a restart; its holder may still be working");
    case EventNote::NotWatched:
        return Tr::tr("while we could not look");
    case EventNote::RenewalsStopped:
        return Tr::tr("its renewals had stopped");
    case EventNote::NeverRenewed:
        return Tr::tr("no renewal was seen");
    case EventNote::Evicted:
        return Tr::tr("the server evicted it to free memory");
    }
    Q_UNREACHABLE();
}

struct DetailWording {
    QString operator()(const QString& stored) const { return stored; }
    QString operator()(EventNote note) const { return describeNote(note); }
    QString operator()(EarlyEnd end) const
    {
        return Tr::tr("%1 before its deadline").arg(formatDuration(end.timeLeft));
    }
    template <typename Facts>
    QString operator()(const std::shared_ptr<const Facts>& facts) const
    {
        return describe(*facts);
    }
};

} // namespace

QString labelOf(EventKind kind)
{
    switch (kind) {
    case EventKind::Acquired:
        return Tr::tr("Acquired");
    case EventKind::Renewed:
        return Tr::tr("Renewed");
    case EventKind::Released:
        return Tr::tr("Released");
    case EventKind::ForceReleased:
        return Tr::tr("Forced");
    case EventKind::Expired:
        return Tr::tr("Expired");
    case EventKind::Gone:
        return Tr::tr("Gone");
    case EventKind::Found:
        return Tr::tr("Found");
    case EventKind::Flagged:
        return Tr::tr("Flagged");
    case EventKind::Blocked:
        return Tr::tr("Blocking");
    case EventKind::Interrupted:
        return Tr::tr("Interrupted");
    }
    Q_UNREACHABLE();
}

QString detailOf(const ObservedEvent& event)
{
    auto detail = std::visit(DetailWording(), event.detail);
    const auto* facts = std::get_if<std::shared_ptr<const VerdictEvidence>>(&event.detail);
    if (event.kind != EventKind::Blocked || facts == nullptr)
        return detail;
    return describeBlocking((*facts)->waitingClients, (*facts)->blockedFor, detail);
}

QString remarkOf(const ObservedEvent& event)
{
    QStringList parts;
    if (event.count > 1)
        parts << Tr::tr("%1 times").arg(formatCount(event.count));
    if (event.endsHold() && event.heldFor >= 1ms)
        parts << Tr::tr("held for at least %1").arg(formatDuration(*event.heldFor));
    // Of a stored detail, only a fixed phrase can still be translated.
    const auto* stored = std::get_if<QString>(&event.detail);
    if (const auto detail = stored ? translated("lockscope", *stored) : detailOf(event); !detail.isEmpty())
        parts << (event.verdict ? Tr::tr("%1: %2").arg(labelOf(*event.verdict), detail) : detail);
    return parts.join(Tr::tr("; "));
}

QString rateOf(const HotLock& lock)
{
    auto text = formatRate(lock.releasesPerSecond);
    if (lock.basis == HotLock::Basis::Counted)
        return text;
    return (lock.basis == HotLock::Basis::Sampled ? Tr::tr("about %1") : Tr::tr("at least %1")).arg(text);
}

} // namespace lockscope::inspect
