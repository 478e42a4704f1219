#include "lockscope/inspect/Decoding.h"

#include "lockscope/locks/Keys.h"

namespace lockscope::inspect {

namespace {

/// An `x` in `shape` stands for a lower-case hexadecimal digit.
bool hasShape(QByteArrayView text, QByteArrayView shape)
{
    return std::ranges::equal(text, shape, [](char actual, char wanted) {
        return wanted == 'x' ? (actual >= '0' && actual <= '9') || (actual >= 'a' && actual <= 'f') : actual == wanted;
    });
}

/// Only as Java and Redis write them: no plus sign, spaces or leading zeros.
std::optional<qint64> decodeInteger(const QByteArray& text)
{
    const auto number = text.toLongLong();
    return QByteArray::number(number) == text ? std::optional(number) : std::nullopt;
}

bool isModeEntry(const QByteArray& field, const QByteArray& value)
{
    return field == keys::modeField && (value == "read" || value == "write");
}

} // namespace

bool isOwner(const QByteArray& text)
{
    constexpr QByteArrayView client = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx:";
    return text.size() > client.size() && hasShape(QByteArrayView(text).first(client.size()), client)
        && decodeInteger(text.sliced(client.size()));
}

std::optional<Holder> decodeHolder(const QByteArray& field, const QByteArray& value)
{
    constexpr QByteArrayView transactionShape = ":xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx";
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

bool belongsInLock(const QByteArray& field, const QByteArray& value)
{
    return isModeEntry(field, value) || decodeHolder(field, value);
}

std::optional<LockState> decodeHash(HashFields fields)
{
    // HSCAN may give a field twice.
    std::ranges::sort(fields);
    const auto repeats = std::ranges::unique(fields, {}, &HashFields::value_type::first);
    fields.erase(repeats.begin(), repeats.end());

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
        return state;
    }
    if (!state.isHeld())
        return std::nullopt;
    state.kind = Kind::ReadWrite;
    for (auto& holder : state.holders) {
        if (holder.mode == Mode::Exclusive)
            holder.mode = Mode::Read;
    }
    return state;
}

} // namespace lockscope::inspect
