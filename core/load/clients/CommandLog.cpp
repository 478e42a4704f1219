#include "lockscope/load/clients/CommandLog.h"

#include "lua/look.h"

namespace lockscope::load::engine {

namespace {

Task<> keepLook(EventBuffer* eventBuffer, size_t command, Slot slot, redis::FutureReply question)
{
    const auto reply = co_await question;
    if (!reply)
        co_return;
    const auto& answer = *reply;
    const std::chrono::system_clock::time_point seenAt(std::chrono::seconds(answer[0].bytes.toLongLong())
                                                       + std::chrono::microseconds(answer[1].bytes.toLongLong()));
    eventBuffer->addLook(
        command, {.at = eventBuffer->timeOf(seenAt),
                  .slot = slot,
                  .owner = answer[2].bytes,
                  .holdCount = answer[3].bytes.toInt(),
                  .ttl = answer[4].integer >= 0 ? std::optional(Milliseconds(answer[4].integer)) : std::nullopt});
}

} // namespace

CommandLog::CommandLog(RunContext& stage, Scope& scope, int node)
    : m_stage(&stage)
    , m_scope(&scope)
    , m_node(node)
{
}

void CommandLog::listenTo(redis::Client& redis, const ContenderId& client) const
{
    const auto onSent = [tap = *this, &redis, client](const redis::Command& command) {
        const std::span words(command.words());
        // WAIT 0 only asks whether the server is a proxy.
        if (command.name() == "SUBSCRIBE" || (command.name() == "WAIT" && words[1] != "0"))
            tap.note(redis, client, command, {});
        else if (command.name().startsWith("EVAL") && words[1] != lua::look)
            tap.note(redis, client, command, words.subspan(3, words[2].toUInt()));
    };
    QObject::connect(&redis.link(), &redis::Link::commandSent, &redis.link(), onSent);
}

std::optional<size_t> CommandLog::note(redis::Client& redis, const ContenderId& sender, const redis::Command& command,
                                       std::span<const QByteArray> locksToLookAt) const
{
    auto& eventBuffer = m_stage->arena.eventBuffer;
    if (!eventBuffer || redis.link().isCut() || now() >= m_stage->end())
        return std::nullopt;
    const auto number = eventBuffer->add(Trace::Sent{.who = sender, .node = m_node, .words = command.words()});
    for (const auto& name : locksToLookAt) {
        // A script's other keys are the companions of its locks.
        if (const auto slot = m_stage->arena.keys.slotOf(name); slot && number) {
            const redis::Command look("EVAL", lua::look, 1, name);
            m_scope->spawn(keepLook(&*eventBuffer, *number, *slot, redis.sendFor(name, look)));
        }
    }
    return number;
}

void CommandLog::noteReply(std::optional<size_t> command, const Result<redis::Reply>& reply) const
{
    if (command && reply)
        m_stage->arena.eventBuffer->addReply(*command, *reply);
}

} // namespace lockscope::load::engine
