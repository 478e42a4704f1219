#include "fuzz/parsers/Parsers.h"
#include "fuzz/parsers/Promises.h"
#include "lockscope/base/text/Escaping.h"
#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/formats/RedissonFormat.h"
#include "lockscope/inspect/formats/RuleFile.h"
#include "lockscope/inspect/formats/RuleTable.h"
#include "lockscope/inspect/model/Framing.h"
#include "lockscope/inspect/model/Search.h"
#include "lockscope/locks/Keys.h"
#include "lockscope/redis/Command.h"
#include "lockscope/redis/Server.h"

namespace lockscope::fuzz {

using namespace inspect;

void tryAddress(const QByteArray& input)
{
    const auto text = QString::fromUtf8(input);
    if (const auto endpoint = redis::Endpoint::parse(text); isAccepted(endpoint))
        REQUIRE(redis::Endpoint::parse(endpoint->label()) == endpoint);

    auto server = redis::Server::fromUrl(text);
    if (!isAccepted(server))
        return;
    REQUIRE(isPrintable(server->label()));
    if (server->user.isEmpty() && !server->password.isEmpty())
        server->user = "default";
    REQUIRE(redis::Server::fromUrl(server->urlWithPassword()) == server);
    const auto url = server->urlWithoutPassword();
    server->password.clear();
    REQUIRE(redis::Server::fromUrl(url) == server);
}

void tryDuration(const QByteArray& input)
{
    const auto duration = parseDuration(QString::fromUtf8(input));
    if (!isAccepted(duration))
        return;
    REQUIRE(*duration >= 0s && !formatDuration(*duration).isEmpty());
    REQUIRE(parseDuration(spellDuration(*duration)) == duration);
}

void tryName(const QByteArray& input)
{
    const auto shown = escaped(input);
    REQUIRE(isPrintable(shown) && !shown.contains(u'\n'));
    REQUIRE(unescaped(shown.toUtf8()) == input);
    isAccepted(unescaped(input));

    for (const auto& channel : {keys::channel(input), keys::readWriteChannel(input)})
        REQUIRE(keys::namesOfChannel(channel).contains(input));
    REQUIRE(keys::namesOfQueueOrPermits(keys::fairQueue(input)).contains(input));
    std::ignore = keys::namesOfChannel(input);
    std::ignore = keys::namesOfQueueOrPermits(input);
}

void tryGlob(const QByteArray& input)
{
    const auto name = input.left(input.indexOf('\n'));
    const auto glob = input.mid(name.size() + 1);
    REQUIRE(NamePattern(glob).matches(name) == matchesGlob(name, glob));
    REQUIRE(matchesGlob(name, redis::literalPattern(glob)) == (name == glob));
    REQUIRE(glob.contains("\\x") || globFromText(glob) == glob);
    if (const auto suggested = parseNamePattern(suggestedGlob(name)); isAccepted(suggested))
        REQUIRE(suggested->matches(withoutJavaFraming(name)));
    std::ignore = Search(QString::fromUtf8(glob)).matches({.name = name, .holders = {{.owner = name}}});
}

void tryLock(const QByteArray& input)
{
    const auto lines = input.split('\n');
    HashFields fields;
    for (qsizetype index = 0; index + 1 < lines.size(); index += 2)
        fields.emplaceBack(lines[index], lines[index + 1]);
    std::ignore = decodePermit(lines.front());
    for (const auto type : {LockType::String, LockType::Set, LockType::SortedSet})
        std::ignore = RuleTable().match(lines.front(), type, lines.mid(1), true);

    const auto lock = decodeHash(fields, 1'800'000'000'000);
    if (!lock)
        return;
    for (const auto& holder : lock->holders) {
        // What a release would delete is in the hash, is a Redisson owner's, and is found by the scan's quick tests.
        REQUIRE(lines.contains(holder.field) && belongsInLock(holder.field));
        REQUIRE(isOwner(holder.client() + ':' + holder.thread()));
        REQUIRE(lock->holdsNamed(holder.owner).contains(holder));
    }
    REQUIRE(lock->kind == LockType::Group || decodeHash(lock->rawHash()).value().holders == lock->holders);
}

void tryJava(const QByteArray& input)
{
    REQUIRE(isPrintable(readable(input)));
    REQUIRE(hasJavaFraming(input) ? withoutJavaFraming(input).isValidUtf8() : withoutJavaFraming(input) == input);
    REQUIRE(withoutFraming(input).size() <= input.size());
    constexpr qsizetype alwaysFits = 0xffff / 2;
    if (input.isValidUtf8() && input.size() <= alwaysFits)
        REQUIRE(withoutJavaFraming(withJavaFraming(input)) == input);
}

} // namespace lockscope::fuzz
