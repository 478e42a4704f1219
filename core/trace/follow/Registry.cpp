#include "lockscope/trace/follow/Registry.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/inspect/snapshot/Grouping.h"
#include "lockscope/trace/TraceResult.h"

namespace lockscope::trace {

namespace {

void noteConnection(ClientRecord& client, std::string_view connection)
{
    auto& known = client.connections;
    if (connection.empty() || std::ranges::find(known, connection) != known.end())
        return;
    if (std::ssize(known) == analysis::bounds::connectionsOfAClient)
        known.erase(known.begin());
    known.emplace_back(connection);
    client.host = hostOf(connection);
}

} // namespace

QString textOf(Word word)
{
    return escaped(bytesOf(word));
}

analysis::LockAttempt Hold::attempt(Duration end, analysis::AttemptEnd ending) const
{
    return {.who = thread->who,
            .shared = mode == inspect::Mode::Read,
            .asked = asked,
            .entered = since.value_or(0s),
            .ended = std::max(end, since.value_or(0s)),
            .ending = ending};
}

std::string_view Registry::lockKeyOf(const Operation& operation)
{
    if (operation.database == 0 && operation.part.empty())
        return operation.lock;
    // No word has a line break.
    m_key = operation.lock;
    return m_key.append("\n").append(operation.part).append("\n").append(std::to_string(operation.database));
}

LockRecord* Registry::findLock(const Operation& operation)
{
    const auto found = m_locks.find(lockKeyOf(operation));
    return found != m_locks.end() ? found->second.get() : nullptr;
}

LockRecord& Registry::lockOf(const Operation& operation)
{
    auto* lock = findLock(operation);
    if (lock == nullptr) {
        auto made = std::make_unique<LockRecord>(LockRecord{.key = std::string(lockKeyOf(operation))});
        lock = made.get();
        m_locks.emplace(lock->key, std::move(made));
        lock->name = Word(lock->key).substr(0, operation.lock.size());
        lock->pattern = &patternOf(lock->name);
        lock->pattern->isGuess = lock->pattern->isGuess || operation.isGuess;
        if (m_keptLocks.size() < keptLocks) {
            lock->id = static_cast<analysis::LockId>(m_keptLocks.size());
            m_keptLocks.push_back(lock);
            ++lock->pattern->keptNames;
        } else {
            lock->pattern->otherNames.add(lock->key);
        }
    }
    if (auto& isAnnounced = lock->pattern->isAnnounced; operation.isAnnounced)
        isAnnounced = isAnnounced.value_or(true) && *operation.isAnnounced;
    // A renewal looks the same for several kinds.
    if (operation.type != inspect::LockType::Reentrant || operation.kind == Operation::Kind::Granted)
        lock->type = operation.type;
    return *lock;
}

PatternRecord& Registry::patternOf(Word name)
{
    auto pattern = inspect::patternOf(bytesOf(name));
    if (std::ssize(m_patterns) >= analysis::bounds::tracedPatterns - 1 && !m_patterns.contains(pattern))
        pattern = "*";
    auto& record = m_patterns[pattern];
    record.pattern = pattern;
    return record;
}

ThreadRecord* Registry::findThread(Word owner) const
{
    const auto found = m_threads.find(owner);
    return found != m_threads.end() ? found->second.get() : nullptr;
}

ThreadRecord& Registry::threadOf(const Operation& operation)
{
    const bool isThread = inspect::isHash(operation.type);
    if (!isThread)
        m_key.assign(operation.owner).append("\n").append(operation.lock);
    const auto key = isThread ? operation.owner : m_key;
    auto* thread = findThread(key);
    if (thread == nullptr) {
        auto made = std::make_unique<ThreadRecord>(ThreadRecord{.key = std::string(key), .isThread = isThread});
        thread = made.get();
        m_threads.emplace(thread->key, std::move(made));
        thread->owner = Word(thread->key).substr(0, operation.owner.size());
    }
    // Many processes may write the same value, such as 1.
    if (thread->client == nullptr || (!isThread && thread->holds.empty())) {
        const auto colon = thread->owner.find(':');
        const auto process = operation.process.empty() ? hostOf(operation.connection) : operation.process;
        thread->client = &clientNamed(isThread ? thread->owner.substr(0, colon) : process);
        const auto number = isThread ? numberOf(thread->owner.substr(colon + 1)).value_or(0) : 0;
        thread->who = {.client = thread->client->index,
                       .thread = number > 0 && std::in_range<int>(number) ? static_cast<int>(number) : 0};
    }
    if (!operation.connection.empty())
        thread->client->lastSeenAt = operation.at;
    if (isThread || thread->holds.empty())
        noteConnection(*thread->client, operation.connection);
    return *thread;
}

ClientRecord& Registry::clientNamed(std::string_view id)
{
    if (std::ssize(m_clients) >= analysis::bounds::tracedClients - 1 && !m_clientsById.contains(id))
        id = "*";
    if (const auto found = m_clientsById.find(id); found != m_clientsById.end())
        return *found->second;
    m_clients.push_back({.id = std::string(id), .index = static_cast<int>(m_clients.size())});
    m_clientsById.emplace(m_clients.back().id, &m_clients.back());
    return m_clients.back();
}

Hold* Registry::holdOf(const ThreadRecord& thread, const LockRecord& lock, inspect::Mode mode)
{
    const auto among = [&](const auto& holds) -> Hold* {
        const auto found = std::ranges::find_if(holds, [&](const auto& hold) {
            return hold->thread == &thread && hold->lock == &lock
                && (hold->mode == inspect::Mode::Read) == (mode == inspect::Mode::Read);
        });
        return found != holds.end() ? std::to_address(*found) : nullptr;
    };
    // A thread may hold thousands of locks, and a lock may have thousands of readers.
    return thread.holds.size() < lock.holds.size() ? among(thread.holds) : among(lock.holds);
}

void Registry::forgetIdle()
{
    if (m_locks.size() > m_mostLocks) {
        std::erase_if(m_locks, [](const auto& entry) {
            const LockRecord& lock = *entry.second;
            return !lock.id && lock.holds.empty() && lock.waits.empty() && lock.lapsedHolds == 0;
        });
        m_mostLocks = 2 * m_locks.size();
    }
    if (m_threads.size() > m_mostThreads) {
        std::erase_if(m_threads, [](const auto& entry) {
            const ThreadRecord& thread = *entry.second;
            return thread.holds.empty() && !thread.wait && !thread.lockSet;
        });
        m_mostThreads = std::max(2 * m_threads.size(), keptLocks);
    }
}

void Registry::nameConnection(std::string_view connection, const QByteArray& name)
{
    constexpr size_t mostNames = 100'000;
    constexpr qsizetype longestName = 200;
    if (m_connectionNames.size() < mostNames && !name.isEmpty())
        m_connectionNames.insert_or_assign(std::string(connection), name.left(longestName));
}

void Registry::describeIn(analysis::TraceFacts& facts) const
{
    for (const auto& record : m_clients) {
        auto& client = facts.clients.emplace_back(
            analysis::TracedClient{record.meter.usage(), textOf(record.id), textOf(record.host)});
        for (const auto& connection : record.connections) {
            client.connections << textOf(connection);
            if (const auto named = m_connectionNames.find(connection); named != m_connectionNames.end())
                client.name = escaped(named->second);
        }
    }
    const auto labels = inspect::labelsOf(hostsOf(facts));
    for (auto& client : facts.clients)
        client.label = labels.value(client.id.toUtf8(), client.id);
    for (const auto& [text, record] : m_patterns) {
        const auto requests = static_cast<double>(record.requests);
        auto& pattern = facts.patterns.emplace_back(analysis::TracedPattern{record.meter.usage(), escaped(text)});
        pattern.names = record.keptNames + record.otherNames.count();
        pattern.collisionChance = requests > 1 ? std::min(2 * record.collisions / (requests * (requests - 1)), 1.) : 0;
        pattern.busiestShare = requests > 0 ? static_cast<double>(record.busiest) / requests : 0;
        pattern.isShared = record.isShared;
        pattern.isGuess = record.isGuess;
        for (const auto& [kind, meter] : record.behaviours)
            pattern.behaviours.push_back(meter.behaviour());
    }
    std::ranges::sort(facts.patterns, {}, [](const auto& one) { return std::pair(-one.acquisitions, one.pattern); });
}

} // namespace lockscope::trace
