#include "lockscope/inspect/reading/KeyProbe.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/formats/RuleFile.h"

namespace lockscope::inspect {

namespace {

struct Measure {
    const char* type;
    const char* command;
    const char* sentence;
};

constexpr auto measures = std::to_array<Measure>({
    {"string", "STRLEN",
     QT_TRANSLATE_NOOP("lockscope", "The key “%1” is not a lock: it is a string (bytes: %2) that fits no lock rule.")},
    {"hash", "HLEN",
     QT_TRANSLATE_NOOP("lockscope",
                       "The key “%1” is not a lock: it is a hash (fields: %2) with other than Redisson's owners and "
                       "counts.")},
    {"set", "SCARD",
     QT_TRANSLATE_NOOP("lockscope", "The key “%1” is not a lock: it is a set (members: %2) that fits no lock rule.")},
    {"zset", "ZCARD",
     QT_TRANSLATE_NOOP("lockscope",
                       "The key “%1” is not a lock: it is a sorted set (members: %2) that fits no lock rule.")},
    {"list", "LLEN", QT_TRANSLATE_NOOP("lockscope", "The key “%1” is not a lock: it is a list (elements: %2).")},
});

Task<Error> describeKey(KeyProbe& probe, QByteArray key, QByteArray type)
{
    const auto* measure = std::ranges::find_if(measures, [&](const Measure& one) { return type == one.type; });
    if (measure == measures.end()) {
        co_return Error{ErrorCode::WrongType,
                        Tr::tr("The key “%1” is not a lock: its type is %2.").arg(escaped(key), escaped(type))};
    }
    const auto size = co_await probe.sendIfAllowed(key, redis::Command(measure->command, key));
    const auto count = size ? formatCount(size->integer) : QString(unknownValue);
    auto text = Tr::tr(measure->sentence).arg(escaped(key), count);
    if (type == "string" && size && size->integer <= longestLockValue) {
        // It is meant to be pasted into a shell.
        const auto glob = suggestedGlob(key).replace('\'', R"(\x27)");
        text = Tr::tr("%1 If it is one, add a rule: lockscope-cli rules add '%2'").arg(text, glob);
    } else if (type == "set" || type == "zset") {
        text =
            Tr::tr("%1 If it is one, add a rule with its type to the file that lockscope-cli rules names.").arg(text);
    }
    co_return Error{ErrorCode::WrongType, text};
}

} // namespace

KeyProbe::KeyProbe(redis::Client& client)
    : m_client(client)
{
}

Task<Result<redis::Reply>> KeyProbe::sendIfAllowed(QByteArray key, redis::Command command)
{
    const auto name = command.name();
    if (const auto refusal = m_refusals.constFind(name); refusal != m_refusals.cend())
        co_return fail(*refusal);
    auto reply = co_await m_client.sendFor(key, std::move(command));
    if (!reply && reply.error().code == ErrorCode::Denied && !concernsOneKey(reply.error()))
        noteRefusal(name, reply.error());
    co_return reply;
}

Task<Result<std::optional<LockState>>> KeyProbe::readExpiry(QByteArray key)
{
    const auto askedAt = now();
    auto askedTtl = m_client.send(redis::Command("PTTL", key));
    const auto deadline = co_await sendIfAllowed(key, redis::Command("PEXPIRETIME", key));
    const auto ttl = co_await std::move(askedTtl);
    if (!ttl || isFatal(deadline))
        co_return fail(ttl ? deadline.error() : ttl.error());
    if (ttl->integer == absentKeyTtl)
        co_return std::optional<LockState>();

    auto state = freeLock(key, askedAt);
    if (ttl->integer >= 0)
        state.ttl = Milliseconds(ttl->integer);
    if (state.ttl && deadline && deadline->integer > 0)
        state.expiresAtMs = deadline->integer;
    co_return std::optional(std::move(state));
}

Task<Duration> KeyProbe::idleTime(QByteArray key)
{
    if (m_reportsIdleTimes == false)
        co_return 0s;
    const auto reply = co_await sendIfAllowed(key, redis::Command("OBJECT", "IDLETIME", key));
    if (reply ? !reply->isNil() : wasRefused("OBJECT") || reply.error().message.contains("LFU"))
        m_reportsIdleTimes = reply.has_value();
    co_return idleTimeIn(reply);
}

Task<std::optional<qint64>> KeyProbe::serverTime(QByteArray key)
{
    const auto time = co_await sendIfAllowed(key, redis::Command("TIME"));
    if (!time)
        co_return std::nullopt;
    co_return (*time)[0].bytes.toLongLong() * 1000 + (*time)[1].bytes.toLongLong() / 1000;
}

Task<Error> KeyProbe::describeNonLock(QByteArray key, QByteArray type)
{
    return describeKey(*this, std::move(key), std::move(type));
}

Duration idleTimeIn(const Result<redis::Reply>& reply)
{
    // Redis notes both ends in whole seconds, by a clock that it sets ten times a second.
    constexpr qint64 doubt = 2;
    return std::chrono::seconds(reply ? std::clamp<qint64>(reply->integer - doubt, 0, 1 << 24) : 0);
}

bool concernsOneKey(const Error& error)
{
    return error.code == ErrorCode::WrongType || redis::isKeyForbidden(error);
}

bool isFatal(const Result<redis::Reply>& reply)
{
    return !reply && reply.error().code != ErrorCode::Denied && reply.error().code != ErrorCode::WrongType;
}

tl::unexpected<Error> notALock(const QByteArray& name)
{
    return fail(ErrorCode::WrongType, Tr::tr("The key “%1” exists, but is not a lock.").arg(escaped(name)));
}

LockState freeLock(const QByteArray& name, TimePoint askedAt)
{
    return {.name = name, .askedAt = askedAt, .readAt = now()};
}

HashFields fieldsOf(const redis::Reply& alternatingArray)
{
    HashFields fields;
    for (size_t index = 0; index + 1 < alternatingArray.elements.size(); index += 2)
        fields.emplaceBack(alternatingArray[index].bytes, alternatingArray[index + 1].bytes);
    return fields;
}

qint64 deadlineOf(const QByteArray& score)
{
    // Past this, a double cannot hold every integer. A score may even be infinite.
    constexpr double farthest = 0x1p53;
    return static_cast<qint64>(std::clamp(score.toDouble(), 0.0, farthest));
}

} // namespace lockscope::inspect
