#include "lockscope/base/text/Escaping.h"
#include "lockscope/lessons/recorder/RunLog.h"

#include <set>

namespace lockscope::lessons::recorder {

namespace {

QString wordFor(QByteArray word, const RunLog& log)
{
    if (const auto client = log.clientOf(word))
        return log.names[*client];
    return escaped(word.replace(log.result.prefix, QByteArrayView()));
}

QString textOf(const LoggedCommand& command, const RunLog& log)
{
    QStringList words;
    for (const auto& word : command.sent->words)
        words << wordFor(word, log);
    if (words.first().startsWith("EVAL")) {
        words[1] = command.verb + ".lua";
        const auto keyCount = words.takeAt(2).toInt();
        if (log.result.scenario.groups[command.sent->who.group].kind())
            words.remove(2 + keyCount, batchWords);
    }
    return words.join(u' ');
}

QString replyText(const redis::Reply& reply, const RunLog& log)
{
    if (reply.isNil())
        return QStringLiteral("(nil)");
    if (reply.type == redis::Reply::Type::Integer)
        return QString::number(reply.integer);
    // The first of a transaction's replies is that of the checker's own GET.
    if (reply.isArray())
        return QStringLiteral("[%1]").arg(reply[1].integer);
    return wordFor(reply.bytes, log);
}

QString replyOf(const LoggedCommand& command, const RunLog& log)
{
    if (const auto& reply = command.sent->reply)
        return replyText(*reply, log);
    if (command.sent->samples.empty())
        return {};
    const auto& look = command.sent->samples.back();
    const auto owner = log.clientOf(look.owner);
    if (!owner)
        return Tr::tr("free");
    if (owner != command.client)
        return Tr::tr("held by %1").arg(log.names[*owner]);
    if (command.verb == "recount")
        return Tr::tr("count %1").arg(look.holdCount);
    if (command.verb == "renew")
        return Tr::tr("renewed");
    const auto entry = std::ranges::find_if(log.events, [&](const LoggedEvent& event) {
        return event.kind == LoggedEvent::Kind::Entered && event.client == command.client && event.time >= command.time;
    });
    return entry != log.events.end() && entry->token ? Tr::tr("token %1").arg(*entry->token) : Tr::tr("granted");
}

} // namespace

QList<RecordedCommand> commandsOf(const RunLog& log)
{
    QList<RecordedCommand> commands;
    std::set<std::tuple<const LoggedEvent*, QString, QString>> seenInIteration;
    for (const auto& command : log.commands) {
        RecordedCommand recorded{command.time, command.client, textOf(command, log), replyOf(command, log)};
        const auto* iteration = log.latest(LoggedEvent::Kind::Asked, command.client, command.time);
        recorded.isRepeat = !seenInIteration.emplace(iteration, recorded.text, recorded.reply).second;
        if (log.result.scenario.groups[command.sent->who.group].lock == load::Locking::RedLock)
            recorded.text = Tr::tr("Node %1: %2").arg(QString::number(command.sent->node + 1), recorded.text);
        commands << recorded;
    }
    return commands;
}

} // namespace lockscope::lessons::recorder
