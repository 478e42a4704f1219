#include "lockscope/inspect/LockReader.h"

#include "lockscope/base/Escaping.h"
#include "lockscope/inspect/Decoding.h"
#include "lockscope/locks/Keys.h"

#include <numeric>

namespace lockscope::inspect {

namespace {

using redis::Command;
using redis::Reply;

/// What PTTL answers for a key that does not exist.
constexpr qint64 absentKey = -2;

tl::unexpected<Error> notALock(const QByteArray& name)
{
    return fail(ErrorCode::WrongType, Tr::tr("The key “%1” exists, but is not a lock.").arg(escaped(name)));
}

tl::unexpected<Error> failToRead(const QByteArray& name, const Error& error)
{
    return error.code == ErrorCode::WrongType ? notALock(name) : fail(error);
}

Command sieveFor(const QByteArray& name)
{
    return Command("HSCAN", name, 0, "MATCH", holderGlob);
}

bool hasOnlyLockFields(const HashFields& fields)
{
    return std::ranges::all_of(fields, [](const auto& entry) { return belongsInLock(entry.first, entry.second); });
}

bool passesSieve(const Reply& page)
{
    return !page[1].elements.empty() && hasOnlyLockFields(fieldsOf(page[1]));
}

/// A detail that this user may not see is left out. Anything else is a failure of the whole read.
bool isFatal(const Result<Reply>& reply)
{
    return !reply && reply.error().code != ErrorCode::Denied && reply.error().code != ErrorCode::WrongType;
}

/// The sweep that each of Redisson's scripts starts with.
void dropExpiredHeads(QByteArrayList& queue, const Reply& deadlines, const Reply& time)
{
    const double nowMs = time[0].bytes.toDouble() * 1000 + time[1].bytes.toDouble() / 1000;
    QSet<QByteArray> expired;
    for (const auto& [waiter, deadline] : fieldsOf(deadlines)) {
        if (deadline.toDouble() <= nowMs)
            expired << waiter;
    }
    while (!queue.isEmpty() && expired.contains(queue.front()))
        queue.removeFirst();
}

} // namespace

bool concernsOneKey(const Error& error)
{
    // Redis has one code for a forbidden key ("to access") and a forbidden command ("to run").
    return error.code == ErrorCode::WrongType
        || (error.code == ErrorCode::Denied && error.message.contains("permissions to access"));
}

std::optional<QByteArray> twinOf(const QByteArray& name)
{
    auto names = keys::namesOfChannel(keys::channel(name));
    return names.removeOne(name) && !names.isEmpty() ? std::optional(names.front()) : std::nullopt;
}

HashFields fieldsOf(const Reply& alternatingArray)
{
    HashFields fields;
    for (size_t index = 0; index + 1 < alternatingArray.elements.size(); index += 2)
        fields.emplaceBack(alternatingArray[index].bytes, alternatingArray[index + 1].bytes);
    return fields;
}

LockReader::LockReader(redis::Client& client, Channels* channels)
    : m_client(client)
    , m_channels(channels)
{
}

Task<Result<LockReader::Sifted>> LockReader::sift(QByteArrayList names)
{
    std::vector<redis::FutureReply> pages;
    pages.reserve(static_cast<size_t>(names.size()));
    for (const auto& name : std::as_const(names))
        pages.push_back(m_client.send(sieveFor(name)));

    Sifted sifted;
    for (qsizetype index = 0; index < names.size(); ++index) {
        const auto page = co_await std::move(pages[static_cast<size_t>(index)]);
        if (page && passesSieve(*page))
            sifted.likelyLocks << names.at(index);
        else if (!page && !concernsOneKey(page.error()))
            co_return fail(page.error());
        else if (!page && page.error().code == ErrorCode::Denied)
            ++sifted.unreadable;
    }
    co_return sifted;
}

Task<Result<LockState>> LockReader::lookUp(QByteArray name)
{
    auto askedPage = m_client.send(sieveFor(name));
    const auto ttl = co_await m_client.send(Command("PTTL", name));
    const auto page = co_await std::move(askedPage);
    if (!page || !ttl)
        co_return failToRead(name, page ? ttl.error() : page.error());
    if (ttl->integer != absentKey && !passesSieve(*page))
        co_return notALock(name);
    co_return co_await readThoroughly(name);
}

Task<Result<LockState>> LockReader::read(QByteArray name, Depth depth)
{
    return depth == Depth::Brief ? readHash(std::move(name)) : readThoroughly(std::move(name));
}

Task<Result<LockState>> LockReader::readHash(QByteArray name)
{
    const auto askedAt = now();
    auto askedTtl = m_client.send(Command("PTTL", name));
    auto askedPage = m_client.send(Command("HSCAN", name, 0));
    std::optional<qint64> deadline;
    Result<Reply> told = Reply();
    if (m_tellsDeadlines)
        told = co_await m_client.send(Command("PEXPIRETIME", name));
    if (isFatal(told))
        co_return fail(told.error());
    if (!told && !concernsOneKey(told.error()))
        m_tellsDeadlines = false;
    if (told && told->integer > 0)
        deadline = told->integer;

    const auto ttl = co_await std::move(askedTtl);
    const auto readAt = now();
    auto page = co_await std::move(askedPage);
    const auto fields = co_await readRemainingFields(name, std::move(page));
    if (!fields || !ttl)
        co_return failToRead(name, fields ? ttl.error() : fields.error());

    // A lock that was taken between two of the commands is left to the next look.
    auto state = ttl->integer == absentKey ? LockState() : decodeHash(*fields);
    if (!state)
        co_return notALock(name);
    state->name = name;
    state->askedAt = askedAt;
    state->readAt = readAt;
    if (state->isHeld() && ttl->integer >= 0) {
        state->ttl = Milliseconds(ttl->integer);
        state->expiresAtMs = deadline;
    }
    co_return *state;
}

Task<Result<HashFields>> LockReader::readRemainingFields(QByteArray name, Result<Reply> page)
{
    constexpr int fieldsPerPage = 500;
    HashFields fields;
    while (page) {
        const auto more = fieldsOf((*page)[1]);
        const auto cursor = (*page)[0].bytes;
        fields += more;
        if (fields.size() > mostHolders + 1)
            co_return notALock(name);
        if (cursor.toULongLong() == 0 || !hasOnlyLockFields(more))
            co_return fields;
        page = co_await m_client.send(Command("HSCAN", name, cursor, "COUNT", fieldsPerPage));
    }
    co_return fail(page.error());
}

Task<Result<LockState>> LockReader::readThoroughly(QByteArray name)
{
    auto askedState = readHash(name);
    auto askedQueue = m_client.send(Command("LRANGE", keys::fairQueue(name), 0, longestQueue - 1));
    const auto token = co_await m_client.send(Command("GETRANGE", keys::fencingToken(name), 0, 20));
    auto state = co_await askedState;
    const auto queue = co_await std::move(askedQueue);
    if (!state)
        co_return state;
    if (isFatal(queue) || isFatal(token))
        co_return fail(isFatal(queue) ? queue.error() : token.error());
    if (state->kind == Kind::ReadWrite)
        co_return co_await countWaiters(std::move(*state));

    if (const auto number = token ? token->bytes.toLongLong() : 0; number > 0) {
        state->kind = Kind::Fenced;
        state->fencingToken = number;
    }
    state->queueIsHidden = !queue && queue.error().code == ErrorCode::Denied;
    if (queue && !queue->elements.empty()) {
        state->kind = Kind::Fair;
        for (const auto& waiter : queue->elements)
            state->queue << waiter.bytes;
        if (!state->isHeld())
            state = co_await sweepQueue(std::move(*state));
    }
    if (!state)
        co_return state;
    co_return co_await countWaiters(std::move(*state));
}

Task<Result<LockState>> LockReader::sweepQueue(LockState state)
{
    auto askedDeadlines =
        m_client.send(Command("ZRANGE", keys::fairDeadlines(state.name), 0, longestQueue - 1, "WITHSCORES"));
    auto askedTwin = m_client.send(Command("EXISTS", twinOf(state.name).value_or(state.name)));
    const auto time = co_await m_client.sendFor(state.name, Command("TIME"));
    const auto deadlines = co_await std::move(askedDeadlines);
    const auto twin = co_await std::move(askedTwin);
    if (isFatal(time))
        co_return fail(time.error());
    if (deadlines && time)
        dropExpiredHeads(state.queue, *deadlines, *time);
    if (twin && twin->integer == 1)
        state.queue.clear();
    co_return state;
}

Task<Result<LockState>> LockReader::countWaiters(LockState state)
{
    if (!m_channels)
        co_return state;
    // Each thread in a fair lock's queue has a channel of its own.
    QByteArrayList channels;
    for (const auto& waiter : std::as_const(state.queue))
        channels << keys::fairChannelPrefix(state.name) + waiter;
    channels << keys::channel(state.name) << keys::readWriteChannel(state.name);
    const auto counts = co_await m_channels->count(channels);
    if (!counts && counts.error().code != ErrorCode::Denied)
        co_return fail(counts.error());
    if (!counts)
        co_return state;

    auto count = counts->begin();
    QSet<QByteArray> queuedClients;
    for (const auto& waiter : std::as_const(state.queue)) {
        if (*count++ > 0)
            queuedClients << Holder{.owner = waiter}.client();
    }
    state.waitingClients = std::accumulate(count, counts->end(), static_cast<int>(queuedClients.size()));
    state.headListens = !state.queue.isEmpty() && counts->front() > 0;
    co_return state;
}

} // namespace lockscope::inspect
