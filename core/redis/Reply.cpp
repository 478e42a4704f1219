#include "lockscope/redis/Reply.h"

#include "lockscope/base/Escaping.h"

namespace lockscope::redis {

namespace {

ErrorCode classify(const QByteArray& text)
{
    if (text.startsWith("NOSCRIPT"))
        return ErrorCode::NoScript;
    if (text.startsWith("WRONGTYPE"))
        return ErrorCode::WrongType;
    if (text.startsWith("NOAUTH") || text.startsWith("WRONGPASS"))
        return ErrorCode::Authentication;
    if (text.startsWith("NOPERM") || text.toLower().startsWith("err unknown"))
        return ErrorCode::Denied;
    return ErrorCode::Refused;
}

} // namespace

const Reply& Reply::operator[](size_t index) const
{
    static const Reply nil;
    return index < elements.size() ? elements[index] : nil;
}

Result<Reply> Reply::toResult() &&
{
    constexpr qsizetype longestQuote = 300;
    if (type != Type::Error)
        return std::move(*this);
    const auto quote = escaped(bytes.left(longestQuote));
    if (bytes.startsWith("MOVED ") || bytes.startsWith("CROSSSLOT"))
        return fail(ErrorCode::Refused,
                    Tr::tr("The server is part of a cluster, which is not supported: %1").arg(quote));
    return fail(classify(bytes), Tr::tr("The server refused: %1").arg(quote));
}

} // namespace lockscope::redis
