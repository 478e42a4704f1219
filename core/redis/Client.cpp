#include "lockscope/redis/Client.h"

#include "lockscope/redis/SingleServerClient.h"

namespace lockscope::redis {

std::unique_ptr<Client> Client::create(Clock& clock, const ClientOptions& options)
{
    return std::make_unique<SingleServerClient>(clock, options);
}

Client::Client(Clock& clock, ClientOptions options)
    : m_clock(clock)
    , m_options(std::move(options))
{
}

FutureReply Client::send(const Command& command)
{
    return sendTo(command.size() > 1 ? nodeOf(command.words()[1]) : 0, command);
}

FutureReply Client::sendTo(Node node, const Command& command)
{
    const Promise<Result<Reply>> promise(m_clock);
    dispatch(node, command, [promise](Result<Reply> reply) { promise.fulfil(std::move(reply)); });
    return promise.future();
}

FutureReply Client::run(const Script& script, const Arguments& keys, const Arguments& arguments)
{
    const Node node = keys.size() > 0 ? nodeOf(keys.words().front()) : 0;
    const Promise<Result<Reply>> promise(m_clock);
    auto call = Arguments::of(keys.size(), keys, arguments);
    const Command byHash("EVALSHA", script.hash, call);
    dispatch(node, byHash, [this, node, promise, &script, call = std::move(call)](Result<Reply> reply) {
        if (reply || reply.error().code != ErrorCode::NoScript) {
            promise.fulfil(std::move(reply));
            return;
        }
        dispatch(node, Command("EVAL", script.source, call),
                 [promise](Result<Reply> second) { promise.fulfil(std::move(second)); });
    });
    return promise.future();
}

} // namespace lockscope::redis
