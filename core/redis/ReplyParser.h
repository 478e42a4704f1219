#pragma once

#include "lockscope/redis/Reply.h"

#include <memory>
#include <optional>

struct redisReader; // NOLINT(readability-identifier-naming): hiredis's

namespace lockscope::redis {

/// hiredis's reader, with limits on what one reply may take. After an error it is of no further use.
class ReplyParser {
public:
    static constexpr qsizetype maxReplyBytes = qsizetype{128} << 20;
    static constexpr qsizetype maxArrayLength = 4'000'000;

    ReplyParser();

    void feed(QByteArrayView bytes);

    /// The next whole reply, or nothing until more bytes are fed.
    [[nodiscard]] Result<std::optional<Reply>> next();

private:
    std::unique_ptr<Reply> m_unfinished = std::make_unique<Reply>();
    std::unique_ptr<redisReader, void (*)(redisReader*)> m_reader;
    qsizetype m_bytesSinceReply = 0;
};

} // namespace lockscope::redis
