#include "simulation/server/DataCommands.h"

#include <algorithm>
#include <charconv>
#include <span>
#include <unordered_map>

namespace lockscope::simulation {

namespace {

Value wrongType()
{
    return Value::error("WRONGTYPE Operation against a key holding the wrong kind of value");
}

Value notAnInteger()
{
    return Value::error("ERR value is not an integer or out of range");
}

Value syntaxError()
{
    return Value::error("ERR syntax error");
}

/// Runs a command on the value of its key, which is empty if the key is absent.
template <typename Type, Value (*Read)(const Type&, const Words&)>
Value reading(Keyspace& keys, const Words& words)
{
    const auto* record = keys.find(words[1]);
    if (!record)
        return Read({}, words);
    const auto* value = std::get_if<Type>(&record->value);
    return value ? Read(*value, words) : wrongType();
}

template <typename Type, Value (*Write)(Type&, const Words&)>
Value writing(Keyspace& keys, const Words& words)
{
    const auto* before = keys.find(words[1]);
    auto record = before ? *before : Record{Type()};
    auto* value = std::get_if<Type>(&record.value);
    if (!value)
        return wrongType();
    auto reply = Write(*value, words);
    if (!reply.isError() && (before ? record != *before : !value->empty()))
        keys.put(words[1], std::move(record));
    return reply;
}

Value del(Keyspace& keys, const Words& words)
{
    int deleted = 0;
    for (const auto& key : std::span(words).subspan(1)) {
        if (keys.find(key)) {
            keys.put(key, std::nullopt);
            ++deleted;
        }
    }
    return Value::integer(deleted);
}

Value exists(Keyspace& keys, const Words& words)
{
    return Value::integer(
        std::count_if(words.begin() + 1, words.end(), [&](const auto& key) { return keys.find(key) != nullptr; }));
}

Value pexpire(Keyspace& keys, const Words& words)
{
    const auto ttl = toInteger(words[2]);
    if (!ttl || words.size() > 3)
        return ttl ? syntaxError() : notAnInteger();
    auto record = keys.copyOf(words[1]);
    if (!record)
        return Value::integer(0);
    record->expiresAt = Keyspace::time() + Milliseconds(*ttl);
    keys.put(words[1], *ttl > 0 ? std::move(record) : std::nullopt);
    return Value::integer(1);
}

Value pttl(Keyspace& keys, const Words& words)
{
    const auto* record = keys.find(words[1]);
    if (!record)
        return Value::integer(-2);
    return Value::integer(record->expiresAt == never ? -1 : (record->expiresAt - Keyspace::time()) / 1ms);
}

Value getString(Keyspace& keys, const Words& words)
{
    const auto* record = keys.find(words[1]);
    if (!record)
        return {};
    const auto* text = std::get_if<std::string>(&record->value);
    return text ? Value::bulk(*text) : wrongType();
}

Value setString(Keyspace& keys, const Words& words)
{
    Record record{words[2]};
    bool onlyIfAbsent = false;
    for (size_t index = 3; index < words.size(); ++index) {
        const auto option = toUpper(words[index]);
        if (option == "NX") {
            onlyIfAbsent = true;
            continue;
        }
        if (option != "PX" || ++index == words.size())
            return syntaxError();
        const auto ttl = toInteger(words[index]);
        if (!ttl || *ttl <= 0)
            return ttl ? Value::error("ERR invalid expire time in 'set' command") : notAnInteger();
        record.expiresAt = Keyspace::time() + Milliseconds(*ttl);
    }
    if (onlyIfAbsent && keys.find(words[1]))
        return {};
    keys.put(words[1], std::move(record));
    return Value::ok();
}

Value incr(std::string& text, const Words& /*words*/)
{
    const auto number = text.empty() ? 0 : toInteger(text);
    if (!number)
        return notAnInteger();
    text = std::to_string(*number + 1);
    return Value::integer(*number + 1);
}

Value hdel(Hash& hash, const Words& words)
{
    return Value::integer(std::erase_if(hash, [&](const auto& field) {
        return std::find(words.begin() + 2, words.end(), field.first) != words.end();
    }));
}

Value hexists(const Hash& hash, const Words& words)
{
    return Value::integer(std::ranges::count(hash, words[2], &Hash::value_type::first));
}

Value hget(const Hash& hash, const Words& words)
{
    const auto field = std::ranges::find(hash, words[2], &Hash::value_type::first);
    return field == hash.end() ? Value() : Value::bulk(field->second);
}

Value hgetall(const Hash& hash, const Words& /*words*/)
{
    Words flat;
    for (const auto& [field, value] : hash)
        flat.insert(flat.end(), {field, value});
    return Value::bulks(flat);
}

template <typename Type>
Value length(const Type& collection, const Words& /*words*/)
{
    return Value::integer(collection.size());
}

Value hset(Hash& hash, const Words& words)
{
    if (words.size() % 2 != 0)
        return Value::error("ERR wrong number of arguments for 'hset' command");
    const auto before = hash.size();
    for (size_t index = 2; index < words.size(); index += 2) {
        if (const auto field = std::ranges::find(hash, words[index], &Hash::value_type::first); field != hash.end())
            field->second = words[index + 1];
        else
            hash.emplace_back(words[index], words[index + 1]);
    }
    return Value::integer(hash.size() - before);
}

Value lindex(const List& list, const Words& words)
{
    const auto index = toInteger(words[2]);
    if (!index)
        return list.empty() ? Value() : notAnInteger();
    const auto place = *index < 0 ? *index + std::ssize(list) : *index;
    return place >= 0 && place < std::ssize(list) ? Value::bulk(list[static_cast<size_t>(place)]) : Value();
}

Value lpop(List& list, const Words& /*words*/)
{
    if (list.empty())
        return {};
    auto head = Value::bulk(list.front());
    list.erase(list.begin());
    return head;
}

Value lrem(List& list, const Words& words)
{
    const auto count = toInteger(words[2]);
    if (!count)
        return notAnInteger();
    if (*count < 0)
        std::ranges::reverse(list);
    auto left = *count == 0 ? std::ssize(list) : std::abs(*count);
    const auto removed = std::erase_if(list, [&](const auto& element) { return element == words[3] && left-- > 0; });
    if (*count < 0)
        std::ranges::reverse(list);
    return Value::integer(removed);
}

Value rpush(List& list, const Words& words)
{
    list.insert(list.end(), words.begin() + 2, words.end());
    return Value::integer(list.size());
}

std::optional<double> toScore(std::string_view text)
{
    double score = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), score);
    return error == std::errc() && end == text.end() ? std::optional(score) : std::nullopt;
}

Value addScores(SortedSet& set, const Words& words)
{
    const auto before = set.size();
    for (size_t index = 2; index < words.size(); index += 2) {
        std::erase_if(set, [&](const auto& member) { return member.second == words[index + 1]; });
        set.emplace_back(*toScore(words[index]), words[index + 1]);
    }
    std::ranges::sort(set);
    return Value::integer(set.size() - before);
}

Value zadd(Keyspace& keys, const Words& words)
{
    if (words.size() % 2 != 0)
        return syntaxError();
    for (size_t index = 2; index < words.size(); index += 2) {
        if (!toScore(words[index]))
            return Value::error("ERR value is not a valid float");
    }
    return writing<SortedSet, addScores>(keys, words);
}

Value zrange(const SortedSet& set, const Words& words)
{
    const auto first = toInteger(words[2]);
    const auto last = toInteger(words[3]);
    if (!first || !last)
        return notAnInteger();
    if (words.size() > 4 && toUpper(words[4]) != "WITHSCORES")
        return syntaxError();
    const auto size = std::ssize(set);
    Words flat;
    for (int64_t rank = 0; const auto& [score, member] : set) {
        if (rank >= (*first < 0 ? *first + size : *first) && rank <= (*last < 0 ? *last + size : *last)) {
            flat.push_back(member);
            if (words.size() > 4)
                flat.push_back(spellNumber(score));
        }
        ++rank;
    }
    return Value::bulks(flat);
}

Value zrank(const SortedSet& set, const Words& words)
{
    const auto member = std::ranges::find(set, words[2], &SortedSet::value_type::second);
    return member == set.end() ? Value() : Value::integer(member - set.begin());
}

Value zrem(SortedSet& set, const Words& words)
{
    return Value::integer(std::erase_if(set, [&](const auto& member) {
        return std::find(words.begin() + 2, words.end(), member.second) != words.end();
    }));
}

Value zscore(const SortedSet& set, const Words& words)
{
    const auto member = std::ranges::find(set, words[2], &SortedSet::value_type::second);
    return member == set.end() ? Value() : Value::bulk(spellNumber(member->first));
}

} // namespace

const DataCommand* findDataCommand(const std::string& name)
{
    using enum DataCommand::Effect;
    static const std::unordered_map<std::string, DataCommand> commands{
        {"DEL", {Writes, 2, del, true}},
        {"EXISTS", {Reads, 2, exists, true}},
        {"PEXPIRE", {Writes, 3, pexpire}},
        {"PTTL", {Reads, 2, pttl}},
        {"GET", {Reads, 2, getString}},
        {"SET", {Allocates, 3, setString}},
        {"INCR", {Allocates, 2, writing<std::string, incr>}},
        {"HDEL", {Writes, 3, writing<Hash, hdel>}},
        {"HEXISTS", {Reads, 3, reading<Hash, hexists>}},
        {"HGET", {Reads, 3, reading<Hash, hget>}},
        {"HGETALL", {Reads, 2, reading<Hash, hgetall>}},
        {"HLEN", {Reads, 2, reading<Hash, length<Hash>>}},
        {"HSET", {Allocates, 4, writing<Hash, hset>}},
        {"LINDEX", {Reads, 3, reading<List, lindex>}},
        {"LLEN", {Reads, 2, reading<List, length<List>>}},
        {"LPOP", {Writes, 2, writing<List, lpop>}},
        {"LREM", {Writes, 4, writing<List, lrem>}},
        {"RPUSH", {Allocates, 3, writing<List, rpush>}},
        {"ZADD", {Allocates, 4, zadd}},
        {"ZRANGE", {Reads, 4, reading<SortedSet, zrange>}},
        {"ZRANK", {Reads, 3, reading<SortedSet, zrank>}},
        {"ZREM", {Writes, 3, writing<SortedSet, zrem>}},
        {"ZSCORE", {Reads, 3, reading<SortedSet, zscore>}},
    };
    const auto found = commands.find(name);
    return found == commands.end() ? nullptr : &found->second;
}

} // namespace lockscope::simulation
