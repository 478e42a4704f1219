#include "lockscope/inspect/formats/RedissonFormat.h"

#include "lockscope/locks/Keys.h"

#include <QHash>

namespace lockscope::inspect {

namespace {

constexpr QByteArrayView transactionShape = ":xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx";

/// Each value in a group is the field `H`, which holds its owner, and two fields `H:OWNER` with these endings.
constexpr qsizetype groupValueLength = 22;
constexpr QByteArrayView groupCountSuffix = ":lock_count";
constexpr QByteArrayView groupDeadlineSuffix = ":expire_time";

bool isModeEntry(const QByteArray& field, const QByteArray& value)
{
    return field == keys::modeField && (value == "read" || value == "write");
}

bool isGroupValue(const QByteArray& field)
{
    // 128 bits leave the last Base64 digit only four choices.
    return field.size() == groupValueLength && QByteArrayView("AQgw").contains(field.back())
        && QByteArray::fromBase64Encoding(field, QByteArray::AbortOnBase64DecodingErrors);
}

bool isGroupDetail(const QByteArray& field)
{
    return (field.endsWith(groupCountSuffix) || field.endsWith(groupDeadlineSuffix))
        && field.indexOf(':') == groupValueLength && isGroupValue(field.first(groupValueLength))
        && isOwner(field.first(field.lastIndexOf(':')).mid(groupValueLength + 1));
}

bool isGroupEntry(const QByteArray& field, const QByteArray& value)
{
    return isGroupValue(field) ? isOwner(value) : isGroupDetail(field) && decodeInteger(value);
}

/// The two details of an owner that was displaced stay behind, and mean nothing.
std::optional<LockState> decodeGroup(const HashFields& fields, std::optional<qint64> nowMs)
{
    const QHash<QByteArray, QByteArray> values(fields.begin(), fields.end());
    LockState state{.kind = LockType::Group};
    for (const auto& [field, owner] : fields) {
        if (!isGroupEntry(field, owner))
            return std::nullopt;
        if (field.size() != groupValueLength)
            continue;
        const auto stem = field + ':' + owner;
        const auto count = decodeInteger(values.value(stem + groupCountSuffix.toByteArray()));
        const auto deadline = decodeInteger(values.value(stem + groupDeadlineSuffix.toByteArray()));
        if (!count || !deadline)
            return std::nullopt;
        state.holders << Holder{.field = field,
                                .owner = owner,
                                .count = *count,
                                .lease = nowMs ? std::optional(leaseUntil(*deadline, *nowMs)) : std::nullopt};
    }
    return state;
}

} // namespace

Milliseconds leaseUntil(qint64 deadlineMs, qint64 nowMs)
{
    return Milliseconds(std::max(deadlineMs, nowMs) - nowMs);
}

std::optional<QByteArray> decodePermit(const QByteArray& member)
{
    // Redisson has stored the id's bytes since 3.17, and stored its hexadecimal digits before.
    constexpr qsizetype idBytes = 16;
    if (member.size() == idBytes)
        return member.toHex();
    return hasShape(member, transactionShape.sliced(1)) ? std::optional(member) : std::nullopt;
}

std::optional<Holder> decodeHolder(const QByteArray& field, const QByteArray& value)
{
    auto owner = field;
    auto transaction = owner.right(transactionShape.size());
    if (!hasShape(transaction, transactionShape))
        transaction.clear();
    owner.chop(transaction.size());
    const bool writes = owner.endsWith(keys::writerSuffix);
    if (writes)
        owner.chop(keys::writerSuffix.size());

    const auto count = decodeInteger(value).value_or(0);
    if (count <= 0 || !isOwner(owner))
        return std::nullopt;
    return Holder{.field = field,
                  .owner = writes ? owner + transaction : field,
                  .count = count,
                  .mode = writes ? Mode::Write : Mode::Exclusive};
}

bool belongsInLock(const QByteArray& field)
{
    // This is asked for every hash on the server, and most fields are short words.
    if (field.size() < groupValueLength)
        return field == keys::modeField;
    return isGroupValue(field) || isGroupDetail(field) || decodeHolder(field, "1");
}

bool belongsInLock(const QByteArray& field, const QByteArray& value)
{
    return isModeEntry(field, value) || decodeHolder(field, value) || isGroupEntry(field, value);
}

std::optional<LockState> decodeHash(HashFields fields, std::optional<qint64> nowMs)
{
    // HSCAN may give a field twice.
    std::ranges::sort(fields);
    const auto repeats = std::ranges::unique(fields, {}, &HashFields::value_type::first);
    fields.erase(repeats.begin(), repeats.end());
    if (!fields.isEmpty() && isGroupEntry(fields.front().first, fields.front().second))
        return decodeGroup(fields, nowMs);

    LockState state;
    for (const auto& [field, value] : std::as_const(fields)) {
        if (isModeEntry(field, value))
            state.modeValue = value;
        else if (auto holder = decodeHolder(field, value))
            state.holders << std::move(*holder);
        else
            return std::nullopt;
    }

    if (state.modeValue.isEmpty()) {
        if (state.holders.size() > 1 || (state.isHeld() && state.holders.front().mode == Mode::Write))
            return std::nullopt;
        if (state.isHeld() && !isOwner(state.holders.front().owner))
            state.kind = LockType::Transaction;
        return state;
    }
    if (!state.isHeld())
        return std::nullopt;
    state.kind = LockType::ReadWrite;
    for (auto& holder : state.holders) {
        if (holder.mode == Mode::Exclusive)
            holder.mode = Mode::Read;
    }
    return state;
}

} // namespace lockscope::inspect
