#include "lockscope/locks/Keys.h"
#include "lockscope/trace/decode/ScriptCall.h"

#include <QHashFunctions>

// The scripts of core/locks/lua. Each call is a batch of one transition, which its arguments and first command
// identify.
namespace lockscope::trace {

namespace {

constexpr size_t batchHeader = 5;

/// Looks up what a batch ran without going through all of it for each of its transitions.
class CommandIndex {
public:
    explicit CommandIndex(std::span<const InnerCommand> commands)
    {
        for (const auto& command : commands) {
            m_hashes.push_back(hashOf(command.verb, command.key(), {}));
            for (size_t field = 2; field < command.words.size(); field += 2)
                m_hashes.push_back(hashOf(command.verb, command.key(), command[field]));
        }
        std::ranges::sort(m_hashes);
    }

    [[nodiscard]] bool has(quint64 verb, Word key, Word field = {}) const
    {
        return std::ranges::binary_search(m_hashes, hashOf(verb, key, field));
    }

private:
    static size_t hashOf(quint64 verb, Word key, Word field)
    {
        return qHashMulti(0, verb, QByteArrayView(key), QByteArrayView(field));
    }

    std::vector<size_t> m_hashes;
};

struct Transition {
    const ScriptCall& call;
    const CommandIndex& ran;
    const OperationSink& sink;
    std::span<const Word> keys;
    std::span<const Word> arguments;
    quint64 firstVerb;

    [[nodiscard]] Operation operation(Operation::Kind kind, Word lock, Word field) const
    {
        auto made = call.operation(kind, lock);
        made.isOwnLibrary = true;
        if (keys.size() == 3 && startsWith(keys[1], keys::fairQueuePrefix)) {
            made.type = inspect::LockType::Fair;
        } else if (startsWith(keys.back(), keys::fencingTokenPrefix)) {
            made.type = inspect::LockType::Fenced;
        } else if (isOfReader()) {
            made.type = inspect::LockType::ReadWrite;
            made.mode = inspect::Mode::Read;
        }
        setHolder(made, field);
        return made;
    }

    /// Only those of readers and writers are told what the markers' names start with, and a writer's field says so.
    [[nodiscard]] bool isOfReader() const
    {
        return std::ranges::any_of(arguments, [](Word one) { return one.ends_with(':') && !isLockChannel(one); });
    }

    void decode() const
    {
        if (firstVerb == verbOf("hlen")) {
            if (ran.has(verbOf("del"), keys[0]))
                sink(call.operation(Operation::Kind::Deleted, keys[0]));
        } else if (ownerIn(arguments[0]).empty()) {
            return;
        } else if (firstVerb == verbOf("pttl")) {
            take();
        } else if (arguments[1].empty() || isLockChannel(arguments[1])) {
            sink(operation(Operation::Kind::ReleasedIfHeld, keys[0], arguments[0]));
        } else if (arguments.size() > 2) {
            ownerIn(arguments[1]).empty() ? extend() : handOver();
        }
    }

    void take() const
    {
        constexpr size_t argumentsOfTakeAll = 5;
        const auto wanted = arguments.size() == argumentsOfTakeAll ? numberOf(arguments[2]).value_or(1) : 1;
        const auto locks = keys.first(std::clamp<size_t>(wanted, 1, keys.size()));
        for (const auto& lock : locks) {
            auto made = operation(Operation::Kind::Granted, lock, arguments[0]);
            if (ran.has(verbOf("hset"), lock, arguments[0])) {
                made.lease = leaseOf(arguments[1]);
                made.isAtomic = &lock != locks.data();
                sink(made);
            } else if (call.isWhole && (locks.size() == 1 || ran.has(verbOf("hexists"), lock, arguments[0]))) {
                made.kind = Operation::Kind::Refused;
                made.isQueued = made.type == inspect::LockType::Fair && arguments.size() > 2 && arguments[2] != "0";
                sink(made);
            }
        }
    }

    void handOver() const
    {
        if (!ran.has(verbOf("hdel"), keys[0], arguments[0]))
            return;
        sink(operation(Operation::Kind::Released, keys[0], arguments[0]));
        auto grant = operation(Operation::Kind::Granted, keys[0], arguments[1]);
        grant.lease = leaseOf(arguments[2]);
        sink(grant);
    }

    void extend() const
    {
        const bool setsLease = isLockChannel(arguments[2]);
        auto made = operation(Operation::Kind::NotRenewed, keys[0], arguments[0]);
        if (ran.has(verbOf("pexpire"), keys[0])) {
            made.kind = arguments[1] == "0" ? Operation::Kind::Renewed : Operation::Kind::Recounted;
            made.kind = setsLease ? Operation::Kind::LeaseSet : made.kind;
            made.lease = leaseOf(arguments[setsLease ? 1 : 2]);
            sink(made);
        } else if (call.isWhole && keys.size() == 1) {
            sink(made);
        }
    }
};

} // namespace

bool decodeOwnLibrary(const ScriptCall& call, const OperationSink& sink)
{
    const auto& arguments = call.arguments;
    if (arguments.size() < batchHeader + 2 || (arguments[0] != "0" && arguments[0] != "1"))
        return false;
    const size_t keyCount = numberOf(arguments[1]).value_or(0);
    const size_t argumentCount = numberOf(arguments[2]).value_or(0);
    if (keyCount == 0 || call.keys.size() % keyCount != 0 || argumentCount < 2 || argumentCount > arguments.size())
        return false;
    const auto count = call.keys.size() / keyCount;
    if (arguments.size() != batchHeader + count * argumentCount || !numberOf(arguments[3]) || !numberOf(arguments[4]))
        return false;

    const auto first = std::ranges::find_if(call.commands, [](auto& one) { return one.verb != verbOf("time"); });
    const CommandIndex ran(call.commands);
    for (size_t index = 0; index < count && first != call.commands.end(); ++index) {
        Transition{.call = call,
                   .ran = ran,
                   .sink = sink,
                   .keys = call.keys.subspan(index * keyCount, keyCount),
                   .arguments = arguments.subspan(batchHeader + index * argumentCount, argumentCount),
                   .firstVerb = first->verb}
            .decode();
    }
    return true;
}

} // namespace lockscope::trace
