#include "lockscope/trace/live/ClientList.h"

namespace lockscope::trace {

namespace {

QByteArray fieldOf(const QByteArray& line, QByteArrayView name)
{
    const auto start = line.indexOf(name);
    const auto value = start < 0 ? QByteArray() : line.mid(start + name.size());
    return value.left(value.indexOf(' '));
}

} // namespace

Task<Result<ClientList>> listClients(redis::Client* client)
{
    std::vector<redis::FutureReply> asked;
    for (const auto& node : client->topology()->primaries)
        asked.push_back(client->sendTo(node, redis::Command("CLIENT", "LIST")));
    ClientList list;
    for (auto& pending : asked) {
        const auto reply = co_await std::move(pending);
        if (!reply && reply.error().code == ErrorCode::Denied)
            co_return fail(ErrorCode::Denied,
                           Tr::tr("Connections and their names cannot be listed without the right +client|list."));
        if (!reply)
            co_return fail(reply.error());
        for (const auto& line : reply->bytes.trimmed().split('\n'))
            list.insert(fieldOf(line, " addr="), fieldOf(line, " name="));
    }
    co_return list;
}

} // namespace lockscope::trace
