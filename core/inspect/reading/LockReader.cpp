#include "lockscope/inspect/reading/LockReader.h"

#include "lockscope/inspect/formats/RedissonFormat.h"
#include "lockscope/inspect/model/Framing.h"
#include "lockscope/inspect/reading/CompanionKeys.h"
#include "lockscope/inspect/reading/LockHash.h"
#include "lockscope/inspect/reading/OtherTypes.h"
#include "lockscope/locks/Keys.h"

namespace lockscope::inspect {

namespace {

bool isNotALock(const Result<LockState>& sample)
{
    return !sample && sample.error().code == ErrorCode::WrongType;
}

bool isHeadMissing(const LockState& state)
{
    return !state.isHeld() && !state.queue.isEmpty() && !state.headListens;
}

} // namespace

std::optional<QByteArray> aliasOf(const QByteArray& name)
{
    auto names = keys::namesOfChannel(keys::channel(name));
    return names.removeOne(name) && !names.isEmpty() ? std::optional(names.front()) : std::nullopt;
}

bool isBracedAlias(const QByteArray& name)
{
    return name.startsWith('{') && aliasOf(name);
}

LockReader::LockReader(redis::Client& client, Channels* channels, RuleTable rules)
    : m_probe(client)
    , m_channels(channels)
    , m_rules(std::move(rules))
{
}

Task<Result<LockState>> LockReader::lookUpAsTyped(QByteArray name)
{
    const auto state = co_await lookUp(name);
    if (!state || state->isHeld() || state->hasWaiters())
        co_return state;
    const auto serialised = co_await lookUp(withJavaFraming(name));
    co_return serialised && serialised->isHeld() ? serialised : state;
}

Task<Result<LockState>> LockReader::lookUp(QByteArray name)
{
    auto askedIdleTime = m_probe.idleTime(name);
    auto state = co_await read(name);
    const auto idleFor = co_await askedIdleTime;
    // Keys with a small integer for a value share one object, and so one idle time.
    if (state && state->isHeld() && state->kind != LockType::Permits && !decodeInteger(state->holders.first().field))
        state->idleFor = idleFor;

    // Our list of channels may be older than this queue's waiters.
    if (state && isHeadMissing(*state) && m_channels != nullptr) {
        co_await m_channels->list(name);
        if (isQueueOfAnother(*state))
            co_return freeLock(name, state->askedAt);
    }
    co_return state;
}

Task<Result<LockState>> LockReader::read(QByteArray name)
{
    auto askedSize = isCompact(m_probe, name);
    const auto type = co_await m_probe.sendIfAllowed(name, redis::Command("TYPE", name));
    const bool isSmall = co_await askedSize;
    if (!type && !m_probe.wasRefused("TYPE"))
        co_return fail(type.error());
    const bool isTypeKnown = type && type->bytes != "none";
    auto state = co_await readAs(name, type.value_or(redis::Reply()).bytes, isSmall);
    // A string lock may have been taken just now, or this user may not ask for types.
    if (isNotALock(state) && !isTypeKnown)
        state = co_await readOther(name, LockType::String);
    if (!isNotALock(state))
        co_return state;
    if (!isTypeKnown)
        co_return notALock(name);
    co_return fail(co_await m_probe.describeNonLock(name, type->bytes));
}

Task<Result<LockState>> LockReader::lookUpHash(QByteArray name)
{
    const bool isSmall = co_await isCompact(m_probe, name);
    co_return co_await readAs(name, "hash", isSmall);
}

Task<Result<LockState>> LockReader::reread(LockState last, Depth depth)
{
    if (isCounter(last.kind)) {
        // While nobody is subscribed, only the last sample says what kind of counter it is.
        auto state = co_await read(last.name);
        if (isNotALock(state) || (state && !state->isHeld() && !state->hasWaiters())) {
            const CounterWaiters nobody{.kind = last.kind};
            state = co_await readCounter(m_probe, last.name, nobody);
        }
        co_return state;
    }
    if (isHash(last.kind) && !last.isHeld())
        co_return co_await read(last.name);
    auto asked =
        isHash(last.kind) ? rereadHash(last, depth) : readOther(last.name, last.library ? last.kind : LockType::String);
    auto state = co_await asked;
    // A semaphore with no permit out is a bare counter.
    if (isNotALock(state) && last.kind == LockType::Permits)
        state = freeLock(last.name, now());
    if (isNotALock(state))
        co_return co_await read(last.name);
    // Between two holders it is still the same sort of lock.
    if (state && !state->isHeld() && last.library) {
        state->kind = last.kind;
        state->library = last.library;
        state->isGuess = last.isGuess;
    }
    co_return state;
}

Task<Result<LockState>> LockReader::readAs(QByteArray name, QByteArray type, bool isSmall)
{
    if ((type == "hash" || type.isEmpty()) && !isSmall) {
        if (const auto validated = co_await validateHash(m_probe, name); !validated)
            co_return fail(validated.error());
    }
    if (type == "hash" || type.isEmpty())
        co_return co_await readThoroughly(name);
    if (type == "string" || type == "none")
        co_return co_await readUnlessCounter(name, type == "string");
    if (type == "set")
        co_return co_await readOther(name, LockType::Set);
    if (type == "zset")
        co_return co_await readOther(name, LockType::SortedSet);
    co_return notALock(name);
}

Task<Result<LockState>> LockReader::readUnlessCounter(QByteArray name, bool exists)
{
    auto asked = exists ? readOther(name, LockType::String) : readThoroughly(name);
    Result<CounterWaiters> waiters;
    if (m_channels != nullptr)
        waiters = co_await countCounterWaiters(*m_channels, name);
    Result<LockState> counter = notALock(name);
    if (waiters && waiters->count > 0)
        counter = co_await readCounter(m_probe, name, *waiters);
    auto state = co_await asked;
    if (!waiters)
        co_return fail(waiters.error());
    const bool isRedissonsLock = state && isRedissons(state->kind) && (state->isHeld() || !state->queue.isEmpty());
    co_return counter && !isRedissonsLock ? counter : state;
}

Task<Result<LockState>> LockReader::readOther(QByteArray name, LockType type)
{
    auto state = co_await readByRules(m_probe, m_rules, name, type);
    if (state && state->kind == LockType::Permits)
        state = co_await addDetails(std::move(*state));
    co_return state;
}

Task<Result<LockState>> LockReader::readThoroughly(QByteArray name)
{
    auto state = co_await readWithQueue(name, name);
    if (state && state->queue.isEmpty() && !state->unqueued.isEmpty()) {
        if (const auto queueName = co_await findUnmappedQueue(m_probe, *state, m_mappedLocks.key(name)))
            state = co_await readWithQueue(name, *queueName);
    }
    co_return state&& isQueueOfAnother(*state) ? freeLock(name, state->askedAt) : state;
}

Task<Result<LockState>> LockReader::readWithQueue(QByteArray name, QByteArray queueName)
{
    auto state = co_await readHashAndCompanions(m_probe, name, queueName);
    if (state)
        state = co_await addDetails(std::move(*state));
    co_return state;
}

Task<Result<LockState>> LockReader::addLeasesOrDeadlines(LockState state)
{
    if (state.kind == LockType::ReadWrite)
        co_return co_await addReadLeases(m_probe, std::move(state));
    if (state.queue.isEmpty())
        co_return state;
    QByteArrayList sharers;
    if (const auto alias = aliasOf(state.name))
        sharers << *alias;
    if (m_mappedLocks.contains(state.name))
        sharers << m_mappedLocks.value(state.name);
    co_return co_await addDeadlines(m_probe, std::move(state), sharers);
}

Task<Result<LockState>> LockReader::addDetails(LockState known)
{
    auto asked = addLeasesOrDeadlines(known);
    Result<std::optional<Listeners>> listeners;
    if (m_channels != nullptr)
        listeners = co_await findListeners(*m_channels, std::move(known));
    auto state = co_await asked;
    if (!listeners)
        co_return fail(listeners.error());
    if (state && listeners->has_value())
        (*listeners)->addTo(*state);
    co_return state;
}

bool LockReader::isQueueOfAnother(const LockState& state)
{
    constexpr qsizetype mostRemembered = 1000;
    if (!isHeadMissing(state) || state.waitingClients > 0 || m_channels == nullptr)
        return false;
    const auto mapped = m_channels->longerNameAwaitedBy(state.name, state.queue);
    if (mapped && m_mappedLocks.size() >= mostRemembered)
        m_mappedLocks.clear();
    if (mapped)
        m_mappedLocks.insert(state.name, *mapped);
    return mapped.has_value();
}

Task<Result<LockState>> LockReader::rereadHash(LockState last, Depth depth)
{
    if (depth == Depth::Thorough || last.kind == LockType::Fair || last.kind == LockType::Fenced)
        co_return co_await readThoroughly(last.name);
    auto state = co_await readHash(m_probe, last.name);
    if (state && state->kind == LockType::ReadWrite)
        state = co_await addReadLeases(m_probe, std::move(*state));
    if (state) {
        state->waitingClients = last.waitingClients;
        state->queueIsHidden = last.queueIsHidden;
    }
    co_return state;
}

} // namespace lockscope::inspect
