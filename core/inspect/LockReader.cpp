#include "lockscope/inspect/LockReader.h"

#include "lockscope/inspect/reading/Companions.h"
#include "lockscope/inspect/reading/LockHash.h"
#include "lockscope/inspect/reading/OtherTypes.h"
#include "lockscope/locks/Keys.h"

namespace lockscope::inspect {

namespace {

bool isStranger(const Result<LockState>& look)
{
    return !look && look.error().code == ErrorCode::WrongType;
}

} // namespace

std::optional<QByteArray> twinOf(const QByteArray& name)
{
    auto names = keys::namesOfChannel(keys::channel(name));
    return names.removeOne(name) && !names.isEmpty() ? std::optional(names.front()) : std::nullopt;
}

bool isSecondTwin(const QByteArray& name)
{
    return name.startsWith('{') && twinOf(name);
}

LockReader::LockReader(redis::Client& client, Channels* channels, RuleTable rules)
    : m_probe(client)
    , m_channels(channels)
    , m_rules(std::move(rules))
{
}

Task<Result<LockState>> LockReader::lookUp(QByteArray name)
{
    const auto type = co_await m_probe.askIfAllowed(name, redis::Command("TYPE", name));
    if (!type && !m_probe.wasRefused("TYPE"))
        co_return fail(type.error());
    const bool isTypeKnown = type && type->bytes != "none";
    auto state = co_await readAs(name, type.value_or(redis::Reply()).bytes);
    // A string lock may have been taken just now, or this user may not ask for types.
    if (isStranger(state) && !isTypeKnown)
        state = co_await readOther(name, Kind::String);
    if (!isStranger(state))
        co_return state;
    if (!isTypeKnown)
        co_return notALock(name);
    co_return fail(co_await m_probe.describeStranger(name, type->bytes));
}

Task<Result<LockState>> LockReader::lookUpHash(QByteArray name)
{
    if (const auto vetted = co_await vetHash(m_probe, name); !vetted)
        co_return fail(vetted.error());
    co_return co_await readThoroughly(name);
}

Task<Result<LockState>> LockReader::reread(LockState last, Depth depth)
{
    if (isHash(last.kind) && !last.isHeld())
        co_return co_await lookUp(last.name);
    auto asked =
        isHash(last.kind) ? rereadHash(last, depth) : readOther(last.name, last.library ? last.kind : Kind::String);
    auto state = co_await asked;
    // A semaphore with no permit out is a bare counter.
    if (isStranger(state) && last.kind == Kind::Permits)
        state = freeLock(last.name, now());
    if (isStranger(state))
        co_return co_await lookUp(last.name);
    // Between two holders it is still the same sort of lock.
    if (state && !state->isHeld() && last.library) {
        state->kind = last.kind;
        state->library = last.library;
        state->isGuess = last.isGuess;
    }
    co_return state;
}

Task<Result<LockState>> LockReader::readAs(QByteArray name, QByteArray type)
{
    if (type == "none")
        co_return co_await readThoroughly(name);
    if (type == "hash" || type.isEmpty())
        co_return co_await lookUpHash(name);
    if (type == "string")
        co_return co_await readOther(name, Kind::String);
    if (type == "set")
        co_return co_await readOther(name, Kind::Set);
    if (type == "zset")
        co_return co_await readOther(name, Kind::SortedSet);
    co_return notALock(name);
}

Task<Result<LockState>> LockReader::readOther(QByteArray name, Kind type)
{
    auto state = co_await readByRules(m_probe, m_rules, name, type);
    if (state && state->kind == Kind::Permits && m_channels != nullptr)
        state = co_await addWaiters(*m_channels, std::move(*state));
    co_return state;
}

Task<Result<LockState>> LockReader::readThoroughly(QByteArray name)
{
    auto state = co_await readHashAndCompanions(m_probe, name);
    if (state && state->kind == Kind::ReadWrite)
        state = co_await addReadLeases(m_probe, std::move(*state));
    if (state && m_channels != nullptr)
        state = co_await addWaiters(*m_channels, std::move(*state));
    co_return state;
}

Task<Result<LockState>> LockReader::rereadHash(LockState last, Depth depth)
{
    if (depth == Depth::Thorough || last.kind == Kind::Fair || last.kind == Kind::Fenced)
        co_return co_await readThoroughly(last.name);
    auto state = co_await readHash(m_probe, last.name);
    if (state && state->kind == Kind::ReadWrite)
        state = co_await addReadLeases(m_probe, std::move(*state));
    if (state) {
        state->waitingClients = last.waitingClients;
        state->queueIsHidden = last.queueIsHidden;
    }
    co_return state;
}

} // namespace lockscope::inspect
