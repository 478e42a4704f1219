#include "lockscope/inspect/LockState.h"

#include "lockscope/base/Result.h"
#include "lockscope/locks/Keys.h"

namespace lockscope::inspect {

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

QByteArray Holder::client() const
{
    return owner.left(owner.indexOf(':'));
}

QByteArray Holder::thread() const
{
    return owner.split(':').value(1);
}

std::optional<Duration> LockState::ttlAt(TimePoint moment) const
{
    if (!ttl)
        return std::nullopt;
    return std::max(toDuration(*ttl) - std::max(moment - readAt, Duration::zero()), Duration::zero());
}

HashFields LockState::rawHash() const
{
    HashFields fields;
    if (!modeValue.isEmpty())
        fields.append({keys::modeField.toByteArray(), modeValue});
    for (const auto& holder : holders)
        fields.append({holder.field, QByteArray::number(holder.count)});
    return fields;
}

QList<Holder> LockState::holdsOf(const QByteArray& owner, std::optional<Mode> mode) const
{
    auto holds = holders;
    holds.removeIf([&](const Holder& holder) { return holder.owner != owner || (mode && holder.mode != mode); });
    return holds;
}

} // namespace lockscope::inspect
