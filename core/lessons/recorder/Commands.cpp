#include "lockscope/base/text/Escaping.h"
#include "lockscope/lessons/recorder/Parts.h"

#include <set>

namespace lockscope::lessons::recorder {

namespace {

QString wordFor(QByteArray word, const Evidence& evidence)
{
    if (const auto client = evidence.clientBehind(word))
        return evidence.names[*client];
    return escaped(word.replace(evidence.result.prefix, QByteArrayView()));
}

QString textOf(const Message& message, const Evidence& evidence)
{
    QStringList words;
    for (const auto& word : message.sent->words)
        words << wordFor(word, evidence);
    if (words.first().startsWith("EVAL")) {
        words[1] = message.verb + ".lua";
        const auto keyCount = words.takeAt(2).toInt();
        if (evidence.result.scenario.groups[message.sent->who.group].kind())
            words.remove(2 + keyCount, batchWords);
    }
    return words.join(u' ');
}

QString replyText(const redis::Reply& reply, const Evidence& evidence)
{
    if (reply.isNil())
        return QStringLiteral("(nil)");
    if (reply.type == redis::Reply::Type::Integer)
        return QString::number(reply.integer);
    // The first of a transaction's replies is that of the checker's own GET.
    if (reply.isArray())
        return QStringLiteral("[%1]").arg(reply[1].integer);
    return wordFor(reply.bytes, evidence);
}

QString replyOf(const Message& message, const Evidence& evidence)
{
    if (const auto& reply = message.sent->reply)
        return replyText(*reply, evidence);
    if (message.sent->looks.empty())
        return {};
    const auto& look = message.sent->looks.back();
    const auto owner = evidence.clientBehind(look.owner);
    if (!owner)
        return Tr::tr("free");
    if (owner != message.client)
        return Tr::tr("held by %1").arg(evidence.names[*owner]);
    if (message.verb == "recount")
        return Tr::tr("count %1").arg(look.holdCount);
    return message.verb == "renew" ? Tr::tr("renewed") : Tr::tr("granted");
}

} // namespace

QList<RecordedCommand> commandsOf(const Evidence& evidence)
{
    QList<RecordedCommand> commands;
    std::set<std::tuple<const LoggedEvent*, QString, QString>> seenInTurn;
    for (const auto& message : evidence.messages) {
        RecordedCommand command{message.time, message.client, textOf(message, evidence), replyOf(message, evidence)};
        const auto* turn = evidence.latest(LoggedEvent::Kind::Asked, message.client, message.time);
        command.isRepeat = !seenInTurn.emplace(turn, command.text, command.reply).second;
        if (evidence.result.scenario.groups[message.sent->who.group].lock == load::Locking::RedLock)
            command.text = Tr::tr("Node %1: %2").arg(QString::number(message.sent->node + 1), command.text);
        commands << command;
    }
    return commands;
}

} // namespace lockscope::lessons::recorder
