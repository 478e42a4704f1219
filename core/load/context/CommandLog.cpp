#include "lockscope/load/context/CommandLog.h"

#include "lua/traceSample.h"

namespace lockscope::load::engine {

namespace {

Task<> keepSample(EventBuffer* eventBuffer, size_t command, analysis::LockId lockId, redis::FutureReply question)
{
    const auto reply = co_await question;
    if (!reply)
        co_return;
    const auto& answer = *reply;
    const std::chrono::system_clock::time_point seenAt(std::chrono::seconds(answer[0].bytes.toLongLong())
                                                       + std::chrono::microseconds(answer[1].bytes.toLongLong()));
    eventBuffer->addSample(
        command, {.at = eventBuffer->timeOf(seenAt),
                  .lockId = lockId,
                  .owner = answer[2].bytes,
                  .holdCount = answer[3].bytes.toInt(),
                  .ttl = answer[4].integer >= 0 ? std::optional(Milliseconds(answer[4].integer)) : std::nullopt});
}

} // namespace

CommandLog::CommandLog(RunContext& context, Scope& scope, int node)
    : m_context(&context)
    , m_scope(&scope)
    , m_node(node)
{
}

void CommandLog::listenTo(redis::Client& redis, const analysis::ContenderId& client) const
{
    const auto onSent = [log = *this, &redis, client](const redis::Command& command) {
        const std::span words(command.words());
        // WAIT 0 only asks whether the server is a proxy.
        if (command.name() == "SUBSCRIBE" || (command.name() == "WAIT" && words[1] != "0"))
            log.note(redis, client, command, {});
        else if (command.name().startsWith("EVAL") && words[1] != lua::traceSample)
            log.note(redis, client, command, words.subspan(3, words[2].toUInt()));
    };
    QObject::connect(&redis.link(), &redis::Link::commandSent, &redis.link(), onSent);
}

std::optional<size_t> CommandLog::note(redis::Client& redis, const analysis::ContenderId& sender,
                                       const redis::Command& command, std::span<const QByteArray> locksToSample) const
{
    auto& eventBuffer = m_context->locks.eventBuffer;
    if (!eventBuffer || redis.link().isCut() || now() >= m_context->end())
        return std::nullopt;
    const auto number = eventBuffer->add(Trace::SentCommand{.who = sender, .node = m_node, .words = command.words()});
    for (const auto& name : locksToSample) {
        // A script's other keys are the companions of its locks.
        if (const auto lockId = m_context->locks.keys.idOf(name); lockId && number) {
            const redis::Command sample("EVAL", lua::traceSample, 1, name);
            m_scope->spawn(keepSample(&*eventBuffer, *number, *lockId, redis.sendFor(name, sample)));
        }
    }
    return number;
}

void CommandLog::noteReply(std::optional<size_t> command, const Result<redis::Reply>& reply) const
{
    if (command && reply)
        m_context->locks.eventBuffer->addReply(*command, *reply);
}

} // namespace lockscope::load::engine
