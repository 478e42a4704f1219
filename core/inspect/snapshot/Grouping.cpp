#include "lockscope/inspect/snapshot/Grouping.h"

#include "lockscope/inspect/model/Framing.h"

#include <QHash>

#include <cctype>

namespace lockscope::inspect {

namespace {

bool separatesParts(char byte)
{
    return QByteArrayView(":/|#{}=,@ ").contains(byte);
}

bool separatesWords(char byte)
{
    return byte == '-' || byte == '_' || byte == '.';
}

bool isDecimalDigit(char byte)
{
    return byte >= '0' && byte <= '9';
}

/// `42`, a UUID and `a81x` become `*`, and `sku-42` becomes `sku-*`. `v2` and `s3` are words.
QByteArray maskedPart(QByteArrayView part)
{
    constexpr qsizetype uuidLength = 36;
    if (part.size() == uuidLength && part.count('-') == 4 && part[8] == '-')
        return "*";
    for (const auto* word = part.begin(); word != part.end();) {
        const auto* end = std::find_if(word, part.end(), separatesWords);
        const auto* digit = std::find_if(word, end, isDecimalDigit);
        const bool endsInOneDigit = digit != word && digit + 1 == end;
        if (digit != end && !endsInOneDigit) {
            const bool isNumberedWord = digit - word >= 4 && std::all_of(digit, end, isDecimalDigit)
                                     && !std::all_of(word, digit, [](uchar byte) { return std::isxdigit(byte) != 0; });
            return QByteArray(part.begin(), (isNumberedWord ? digit : word) - part.begin()) + '*';
        }
        word = end == part.end() ? end : end + 1;
    }
    return part.toByteArray();
}

QByteArrayList groupKeysOf(const LockState& lock, GroupBy by)
{
    if (by == GroupBy::Pattern)
        return {patternOf(lock.name)};
    QByteArrayList clients;
    for (const auto& holder : lock.holders) {
        // A token or a permit's id is new for each hold, and names no process.
        if (!holder.thread().isEmpty() || !holder.process.isEmpty())
            clients << holder.client();
    }
    std::ranges::sort(clients);
    clients.erase(std::ranges::unique(clients).begin(), clients.end());
    return clients.isEmpty() ? QByteArrayList{QByteArray()} : clients;
}

void addToGroup(LockGroup& group, const LockPointer& lock)
{
    group.locks.push_back(lock);
    group.counts.add(*lock);
    group.verdict = std::min(group.verdict, lock->verdict);
    group.health = std::min(group.health, healthOf(*lock));
    group.waiting += lock->state().waitingCount().value_or(0);
    group.blockedFor = std::max(group.blockedFor, lock->history.blockedFor());
}

} // namespace

QByteArray patternOf(const QByteArray& name)
{
    const auto text = withoutJavaFraming(name);
    QByteArray pattern;
    for (const auto* part = text.begin();;) {
        const auto* end = std::find_if(part, text.end(), separatesParts);
        pattern += maskedPart(QByteArrayView(part, end));
        if (end == text.end())
            break;
        pattern += *end;
        part = end + 1;
    }
    const auto lastColon = text.lastIndexOf(':');
    return pattern == text && lastColon > 0 ? text.first(lastColon + 1) + '*' : pattern;
}

std::vector<LockGroup> grouped(const std::vector<LockPointer>& locks, GroupBy by, const ClientNames& clientNames)
{
    std::vector<std::pair<Rank, LockGroup>> found;
    QHash<QByteArray, size_t> places;
    for (const auto& lock : locks) {
        for (const auto& key : groupKeysOf(lock->state(), by)) {
            if (!places.contains(key)) {
                places.insert(key, found.size());
                found.emplace_back(rankOf(*lock),
                                   LockGroup{.by = by,
                                             .key = key,
                                             .nickname = by == GroupBy::Client ? clientNames.of(key) : QString()});
            }
            auto& [rank, group] = found[places.value(key)];
            rank = std::min(rank, rankOf(*lock));
            addToGroup(group, lock);
        }
    }
    std::ranges::sort(found, [](const auto& one, const auto& other) {
        const auto order = one.first <=> other.first;
        return std::is_neq(order) ? std::is_lt(order) : one.second.key < other.second.key;
    });

    std::vector<LockGroup> groups;
    groups.reserve(found.size());
    for (auto& [rank, group] : found)
        groups.push_back(std::move(group));
    return groups;
}

} // namespace lockscope::inspect
