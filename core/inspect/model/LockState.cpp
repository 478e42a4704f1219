#include "lockscope/inspect/model/LockState.h"

#include "lockscope/inspect/model/Framing.h"
#include "lockscope/locks/Keys.h"

namespace lockscope::inspect {

namespace {

constexpr qsizetype uuidLength = 36;

bool startsWithClient(const QByteArray& owner)
{
    return owner.indexOf(':') == uuidLength;
}

} // namespace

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

bool LockState::isOpen() const
{
    if (kind == LockType::Latch)
        return counter <= 0;
    return kind == LockType::Semaphore ? counter > 0 : !isHeld();
}

std::optional<qint64> LockState::waitingCount() const
{
    if (!queue.isEmpty())
        return queue.size() + unqueued.size();
    return waitingClients;
}

std::optional<qint64> LockState::freePermits() const
{
    return kind == LockType::Latch ? std::nullopt : counter;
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
        fields.append({holder.field, kind == LockType::Group ? holder.owner : QByteArray::number(holder.count)});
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

bool hasShape(QByteArrayView text, QByteArrayView shape)
{
    return std::ranges::equal(text, shape, [](char actual, char wanted) {
        return wanted == 'x' ? (actual >= '0' && actual <= '9') || (actual >= 'a' && actual <= 'f') : actual == wanted;
    });
}

std::optional<qint64> decodeInteger(const QByteArray& text)
{
    const auto number = text.toLongLong();
    return QByteArray::number(number) == text ? std::optional(number) : std::nullopt;
}

bool isOwner(const QByteArray& text)
{
    constexpr QByteArrayView client = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx:";
    return text.size() > client.size() && hasShape(QByteArrayView(text).first(client.size()), client)
        && decodeInteger(text.sliced(client.size()));
}

} // namespace lockscope::inspect
