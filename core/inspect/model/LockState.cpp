#include "lockscope/inspect/model/LockState.h"

#include "lockscope/base/Result.h"
#include "lockscope/base/text/Language.h"
#include "lockscope/inspect/formats/Framing.h"
#include "lockscope/locks/Keys.h"

namespace lockscope::inspect {

namespace {

constexpr qsizetype uuidLength = 36;

bool startsWithClient(const QByteArray& owner)
{
    return owner.indexOf(':') == uuidLength;
}

} // namespace

QString labelOf(Kind kind)
{
    switch (kind) {
    case Kind::Reentrant:
        return Tr::tr("Reentrant");
    case Kind::Fair:
        return Tr::tr("Fair");
    case Kind::ReadWrite:
        return Tr::tr("Read/write");
    case Kind::Fenced:
        return Tr::tr("Fenced");
    case Kind::Transaction:
        return Tr::tr("Transaction");
    case Kind::Group:
        return Tr::tr("Group", "a kind of lock");
    case Kind::Permits:
        return Tr::tr("Permits");
    case Kind::Semaphore:
        return Tr::tr("Semaphore");
    case Kind::Latch:
        return Tr::tr("Latch");
    case Kind::String:
        return Tr::tr("String");
    case Kind::Set:
        return Tr::tr("Set");
    case Kind::SortedSet:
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

QString readableOwner(const QByteArray& owner)
{
    return owner.isEmpty() ? QStringLiteral("''") : readable(owner);
}

QByteArray Holder::client() const
{
    if (!process.isEmpty())
        return process;
    const auto text = withoutJavaFraming(owner);
    return startsWithClient(text) ? text.first(uuidLength) : text;
}

QByteArray Holder::thread() const
{
    const auto text = withoutJavaFraming(owner);
    return startsWithClient(text) ? text.split(':').at(1) : QByteArray();
}

QString Library::shownName() const
{
    return translated("lock-rules", name);
}

QString Library::shownWarning() const
{
    return translated("lock-rules", warning);
}

QString LockState::formatLabel() const
{
    return library ? library->shownName() : labelOf(kind);
}

bool LockState::isOpen() const
{
    if (kind == Kind::Latch)
        return counter <= 0;
    return kind == Kind::Semaphore ? counter > 0 : !isHeld();
}

std::optional<qint64> LockState::waitingCount() const
{
    if (!queue.isEmpty())
        return queue.size() + unqueued.size();
    return waitingClients;
}

std::optional<qint64> LockState::freePermits() const
{
    return kind == Kind::Latch ? std::nullopt : counter;
}

std::optional<Duration> LockState::ttlAt(TimePoint moment) const
{
    if (!ttl)
        return std::nullopt;
    return std::max(toDuration(*ttl) - std::max(moment - readAt, Duration::zero()), Duration::zero());
}

HashFields LockState::rawHashOf(const QList<Holder>& some) const
{
    HashFields fields;
    if (!modeValue.isEmpty())
        fields.append({keys::modeField.toByteArray(), modeValue});
    for (const auto& holder : some)
        fields.append({holder.field, kind == Kind::Group ? holder.owner : QByteArray::number(holder.count)});
    return fields;
}

QList<Holder> LockState::holdsOf(const QByteArray& owner, std::optional<Mode> mode) const
{
    QList<Holder> holds;
    std::ranges::copy_if(holders, std::back_inserter(holds),
                         [&](const Holder& holder) { return holder.owner == owner && (!mode || holder.mode == mode); });
    return holds;
}

TimePoint LockState::worthReadingAgainAt() const
{
    constexpr qsizetype few = 1000;
    constexpr Duration restPerHolder = 30us;
    if (holders.size() <= few)
        return {};
    return readAt + holders.size() * restPerHolder;
}

QList<Holder> LockState::holdsNamed(const QByteArray& text, std::optional<Mode> mode) const
{
    auto holds = holdsOf(text, mode);
    if (!holds.isEmpty())
        return holds;
    const auto wanted = text.trimmed();
    std::ranges::copy_if(holders, std::back_inserter(holds), [&](const Holder& holder) {
        return (withoutJavaFraming(holder.owner) == wanted || holder.field == wanted) && (!mode || holder.mode == mode);
    });
    return holds;
}

} // namespace lockscope::inspect
