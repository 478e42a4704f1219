#include "lockscope/trace/decode/ScriptCall.h"

#include "lockscope/locks/Keys.h"

namespace lockscope::trace {

Word ownerIn(Word field)
{
    constexpr size_t length = 37;
    if (field.size() <= length || field[length - 1] != ':' || field[8] != '-' || field[13] != '-' || field[18] != '-'
        || field[23] != '-')
        return {};
    const auto owner = field.substr(0, field.find(':', length));
    return numberOf(owner.substr(length)) ? owner : Word();
}

void setHolder(Operation& operation, Word field)
{
    operation.owner = ownerIn(field);
    if (field.size() == operation.owner.size())
        return;
    const bool isWriter = QByteArrayView(field).endsWith(keys::writerSuffix);
    operation.type = isWriter ? inspect::LockType::ReadWrite : inspect::LockType::Transaction;
    operation.mode = isWriter ? inspect::Mode::Write : operation.mode;
}

std::optional<Duration> leaseOf(Word number, Duration unit)
{
    const auto count = numberOf(number);
    if (!count || *count > std::chrono::years(100) / unit)
        return std::nullopt;
    return std::max<qint64>(*count, 0) * unit;
}

bool isLockChannel(Word word)
{
    return startsWith(word, keys::channelPrefix) || startsWith(word, keys::readWriteChannelPrefix);
}

} // namespace lockscope::trace
