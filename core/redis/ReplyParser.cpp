#include "lockscope/redis/ReplyParser.h"

#include <hiredis/hiredis.h>

#include <span>

namespace lockscope::redis {

namespace {

/// hiredis's own builder, except that it does not allocate for any length that a header announces.
redisReplyObjectFunctions* boundedBuilder()
{
    static const redisReplyObjectFunctions standard = [] {
        const std::unique_ptr<redisReader, decltype(&redisReaderFree)> reader(redisReaderCreate(), redisReaderFree);
        return *reader->fn;
    }();
    static redisReplyObjectFunctions bounded = [] {
        auto functions = standard;
        // The length is an int in hiredis 0.14 and a size_t in 1.x.
        functions.createArray = [](const redisReadTask* task, auto length) -> void* {
            return std::cmp_greater(length, ReplyParser::maxArrayLength) ? nullptr : standard.createArray(task, length);
        };
        return functions;
    }();
    return &bounded;
}

Reply toReply(const redisReply& raw)
{
    const auto bytes = [&] { return QByteArray(raw.str, static_cast<qsizetype>(raw.len)); };
    switch (raw.type) {
    case REDIS_REPLY_INTEGER:
        return {.type = Reply::Type::Integer, .integer = raw.integer};
    case REDIS_REPLY_STRING:
    case REDIS_REPLY_STATUS:
        return {.type = Reply::Type::Bytes, .bytes = bytes()};
    case REDIS_REPLY_ERROR:
        return {.type = Reply::Type::Error, .bytes = bytes()};
    case REDIS_REPLY_ARRAY: {
        Reply array{.type = Reply::Type::Array};
        array.elements.reserve(raw.elements);
        for (const auto* element : std::span(raw.element, raw.elements))
            array.elements.push_back(toReply(*element));
        return array;
    }
    default:
        return {};
    }
}

} // namespace

ReplyParser::ReplyParser()
    : m_reader(redisReaderCreateWithFunctions(boundedBuilder()), redisReaderFree)
{
    Q_CHECK_PTR(m_reader.get());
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
    const std::unique_ptr<void, decltype(&freeReplyObject)> owner(object, freeReplyObject);

    if (m_reader->err == REDIS_ERR_OOM || (object == nullptr && m_bytesSinceReply > maxReplyBytes))
        return fail(ErrorCode::Refused, Tr::tr("its reply is too large"));
    if (status != REDIS_OK)
        return fail(ErrorCode::Refused, Tr::tr("it does not speak Redis; check the port"));
    if (object == nullptr)
        return std::nullopt;
    m_bytesSinceReply = 0;
    return toReply(*static_cast<const redisReply*>(object));
}

} // namespace lockscope::redis
