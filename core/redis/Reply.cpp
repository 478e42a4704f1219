#include "lockscope/redis/Reply.h"

#include "lockscope/base/text/Escaping.h"

namespace lockscope::redis {

namespace {

struct KnownError {
    const char* word;
    ErrorCode code;
    /// With a place for the server's own words. Null for the plain one.
    const char* sentence = nullptr;
};

constexpr auto knownErrors = std::to_array<KnownError>({
    {"NOSCRIPT", ErrorCode::NoScript},
    {"WRONGTYPE", ErrorCode::WrongType},
    {"NOAUTH", ErrorCode::Authentication},
    {"WRONGPASS", ErrorCode::Authentication},
    {"NOPERM", ErrorCode::Denied},
    {"LOADING", ErrorCode::Unreachable, QT_TRANSLATE_NOOP("lockscope", "The server is still loading its data: %1")},
    {"BUSY", ErrorCode::Unreachable, QT_TRANSLATE_NOOP("lockscope", "The server is stuck in someone's script: %1")},
    {"MASTERDOWN", ErrorCode::Unreachable, QT_TRANSLATE_NOOP("lockscope", "This replica has lost its primary: %1")},
    {"CLUSTERDOWN", ErrorCode::Unreachable, QT_TRANSLATE_NOOP("lockscope", "The cluster is not serving this key: %1")},
    {"TRYAGAIN", ErrorCode::Unreachable, QT_TRANSLATE_NOOP("lockscope", "The key's slot is being migrated: %1")},
    {"READONLY", ErrorCode::Refused, QT_TRANSLATE_NOOP("lockscope", "The server is a replica. Use its primary: %1")},
    {"OOM", ErrorCode::Refused, QT_TRANSLATE_NOOP("lockscope", "The server is out of memory: %1")},
    {"CROSSSLOT", ErrorCode::Refused,
     QT_TRANSLATE_NOOP("lockscope", "The keys are in different cluster slots; does a name have a stray brace? %1")},
});

KnownError classify(const Reply& error)
{
    const auto word = error.errorWord();
    if (const auto* known = std::ranges::find_if(knownErrors, [&](const KnownError& one) { return word == one.word; });
        known != knownErrors.end())
        return *known;
    const auto text = error.bytes.toLower();
    if (text.contains("bad lua script for redis cluster")) {
        return {"ERR", ErrorCode::Refused,
                QT_TRANSLATE_NOOP("lockscope",
                                  "Alibaba Cloud's proxy checks scripts, and refuses ours. Set the instance's "
                                  "script_check_enable to 0, or use its direct connection address: %1")};
    }
    if (text.contains("undeclared key")) {
        return {"ERR", ErrorCode::Refused,
                QT_TRANSLATE_NOOP("lockscope", "The script needs keys that it cannot declare. Start Dragonfly with "
                                               "--default_lua_flags=allow-undeclared-keys: %1")};
    }
    if (text.contains("is not supported in cluster mode"))
        return {"ERR", ErrorCode::Denied};
    // Proxies and hosted services have wordings of their own.
    const bool isUnknown = text.startsWith("err unknown") || text.contains("unsupported")
                        || text.contains("not available") || text.contains("not supported");
    return {"ERR", isUnknown && text.contains("command") ? ErrorCode::Denied : ErrorCode::Refused};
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
    const auto known = classify(*this);
    const auto sentence = known.sentence != nullptr ? Tr::tr(known.sentence) : Tr::tr("The server refused: %1");
    return fail(known.code, sentence.arg(escaped(bytes.left(longestQuote))));
}

QByteArray Reply::infoField(const QByteArray& name) const
{
    const auto line = bytes.indexOf('\n' + name + ':');
    const auto start = line + name.size() + 2;
    return line < 0 ? QByteArray() : bytes.mid(start, bytes.indexOf('\n', start) - start).trimmed();
}

QByteArray Reply::errorWord() const
{
    return type == Type::Error ? bytes.left(bytes.indexOf(' ') < 0 ? bytes.size() : bytes.indexOf(' ')) : QByteArray();
}

bool Reply::meansTryLater() const
{
    return type == Type::Error && classify(*this).code == ErrorCode::Unreachable;
}

bool isKeyForbidden(const Error& error)
{
    return error.code == ErrorCode::Denied && error.message.contains("permissions to access");
}

bool isCommandUnknown(const Error& error)
{
    return error.code == ErrorCode::Denied && !error.message.contains("NOPERM");
}

Error explainMissingScan(const Error& refusal)
{
    return {refusal.code, Tr::tr("Without SCAN, locks can be reached only by their exact names: with show, release or "
                                 "list NAME. To list them all, connect to the servers behind the proxy. %1")
                              .arg(refusal.message)};
}

} // namespace lockscope::redis
