#include "lockscope/base/text/Language.h"
#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/model/Framing.h"
#include "lockscope/inspect/text/Text.h"

namespace lockscope::inspect {

QString labelOf(LockType kind)
{
    switch (kind) {
    case LockType::Reentrant:
        return Tr::tr("Reentrant");
    case LockType::Fair:
        return Tr::tr("Fair");
    case LockType::ReadWrite:
        return Tr::tr("Read/write");
    case LockType::Fenced:
        return Tr::tr("Fenced");
    case LockType::Transaction:
        return Tr::tr("Transaction");
    case LockType::Group:
        return Tr::tr("Group", "a kind of lock");
    case LockType::Permits:
        return Tr::tr("Permits");
    case LockType::Semaphore:
        return Tr::tr("Semaphore");
    case LockType::Latch:
        return Tr::tr("Latch");
    case LockType::String:
        return Tr::tr("String");
    case LockType::Set:
        return Tr::tr("Set");
    case LockType::SortedSet:
        return Tr::tr("Sorted set");
    }
    Q_UNREACHABLE();
}

QString labelOf(Mode mode)
{
    switch (mode) {
    case Mode::Exclusive:
        return Tr::tr("exclusive");
    case Mode::Read:
        return Tr::tr("read");
    case Mode::Write:
        return Tr::tr("write");
    }
    Q_UNREACHABLE();
}

QString labelOf(const Library& library)
{
    return translated("lock-rules", library.name);
}

QString warningOf(const Library& library)
{
    return translated("lock-rules", library.warning);
}

QString formatLabelOf(const LockState& state)
{
    return state.library ? labelOf(*state.library) : labelOf(state.kind);
}

QString labelOf(const LockGroup& group)
{
    if (group.by == GroupBy::Client && group.key.isEmpty())
        return Tr::tr("No known client");
    return group.nickname.isEmpty() ? readable(group.key) : Tr::tr("%1 (%2)").arg(group.nickname, readable(group.key));
}

QString withNickname(const QString& text, const QString& nickname)
{
    return nickname.isEmpty() ? text : Tr::tr("%1 (%2)").arg(text, nickname);
}

QString ttlText(const LockState& state)
{
    if (state.ttl)
        return formatDuration(toDuration(*state.ttl));
    return state.isHeld() ? Tr::tr("none") : QString(unknownValue);
}

QString waitingText(const LockState& state)
{
    const auto clients = state.waitingClients ? formatCount(*state.waitingClients) : QString(unknownValue);
    return state.queue.isEmpty() ? clients : Tr::tr("%1 (%2 queued)").arg(clients, formatCount(state.queue.size()));
}

QString holderText(const Holder& holder, const ClientNames& clientNames)
{
    const auto owner = withNickname(readableOwner(holder.owner), clientNames.of(holder.client()));
    const auto text = holder.mode == Mode::Exclusive ? owner : Tr::tr("%1 (%2)").arg(owner, labelOf(holder.mode));
    return holder.hasLapsed() ? Tr::tr("%1, lease lapsed").arg(text) : text;
}

QString kindText(const LockState& state)
{
    QStringList marks;
    if (state.isGuess)
        marks << Tr::tr("guess");
    if (state.library && state.library->name != labelOf(state.kind))
        marks << state.library->name;
    if (hasJavaFraming(state.name))
        marks << Tr::tr("Java-serialised");
    const auto kind = nameOf(state.kind, kindNames);
    return marks.isEmpty() ? kind : Tr::tr("%1 (%2)").arg(kind, marks.join(", "));
}

} // namespace lockscope::inspect
