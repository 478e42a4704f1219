#include "lockscope/redis/ReplyParser.h"

#include <hiredis/hiredis.h>

#include <utility>

namespace lockscope::redis {

namespace {

/// Puts a value where hiredis has come to. An array does not grow while its last element is open, so the address lasts.
void* place(const redisReadTask* task, Reply value)
{
    if (task->parent == nullptr)
        return &(*static_cast<Reply*>(task->privdata) = std::move(value));
    return &static_cast<Reply*>(task->parent->obj)->elements.emplace_back(std::move(value));
}

/// hiredis 0.14 allows no more than this, but 1.x has no limit, and a Reply is destroyed recursively.
bool isTooDeep(const redisReadTask* array)
{
    constexpr int mostAncestors = 7;
    int ancestors = 0;
    while ((array = array->parent) != nullptr)
        ++ancestors;
    return ancestors > mostAncestors;
}

/// Builds Replies in place of hiredis's own objects, which would cost two more allocations for each name of a scan.
redisReplyObjectFunctions makeBuilder()
{
    redisReplyObjectFunctions builder{};
    builder.createString = [](const redisReadTask* task, char* bytes, size_t size) {
        return place(task, {.type = task->type == REDIS_REPLY_ERROR ? Reply::Type::Error : Reply::Type::Bytes,
                            .bytes = QByteArray(bytes, static_cast<qsizetype>(size))});
    };
    builder.createInteger = [](const redisReadTask* task, long long number) {
        return place(task, {.type = Reply::Type::Integer, .integer = number});
    };
    builder.createNil = [](const redisReadTask* task) { return place(task, {}); };
    // The length is an int in hiredis 0.14 and a size_t in 1.x.
    builder.createArray = [](const redisReadTask* task, auto length) -> void* {
        constexpr size_t mostTakenOnTrust = 4096;
        if (std::cmp_greater(length, ReplyParser::maxArrayLength) || isTooDeep(task))
            return nullptr;
        Reply array{.type = Reply::Type::Array};
        array.elements.reserve(std::min(static_cast<size_t>(length), mostTakenOnTrust));
        return place(task, std::move(array));
    };
    return builder;
}

redisReader* makeReader()
{
    static auto builder = makeBuilder();
    return redisReaderCreateWithFunctions(&builder);
}

} // namespace

ReplyParser::ReplyParser()
    : m_reader(makeReader(), redisReaderFree)
{
    Q_CHECK_PTR(m_reader.get());
    m_reader->privdata = m_unfinished.get();
}

void ReplyParser::feed(QByteArrayView bytes)
{
    m_bytesSinceReply += bytes.size();
    // A failure is kept in the reader, and next() reports it.
    redisReaderFeed(m_reader.get(), bytes.data(), static_cast<size_t>(bytes.size()));
}

Result<std::optional<Reply>> ReplyParser::next()
{
    void* object = nullptr;
    const int status = redisReaderGetReply(m_reader.get(), &object);

    if (m_reader->err == REDIS_ERR_OOM || (object == nullptr && m_bytesSinceReply > maxReplyBytes))
        return fail(ErrorCode::Refused, Tr::tr("its reply is too large"));
    // A RESP3 value that the builder has no function for comes back as a mere number.
    if (status != REDIS_OK || (object != nullptr && object != m_unfinished.get()))
        return fail(ErrorCode::Refused, Tr::tr("it does not speak Redis; check the port"));
    if (object == nullptr)
        return std::nullopt;
    m_bytesSinceReply = 0;
    return std::exchange(*m_unfinished, {});
}

} // namespace lockscope::redis
