#include "lockscope/locks/Keys.h"
#include "lockscope/trace/decode/ScriptCall.h"

namespace lockscope::trace {

namespace {

using inspect::LockType;
using inspect::Mode;

constexpr Word readMarkerWord = ":rwlock_timeout";
constexpr Word groupCountSuffix = ":lock_count";
constexpr Word groupDeadlineSuffix = ":expire_time";

/// What a script did to the hash that is its first key.
struct HashChanges {
    bool askedForField = false;
    bool askedForLease = false;
    bool entered = false;
    bool left = false;
    bool removed = false;
    bool queued = false;
    bool joinedQueue = false;
    /// A reader's marker is numbered after its count of entries.
    bool setLaterMarker = false;
    std::optional<Duration> lease;

    HashChanges(const ScriptCall& call, Word field)
    {
        for (const auto& command : call.commands) {
            if (command.key() == call.keys[0])
                noteOwn(command, field);
            else
                noteCompanion(command);
        }
    }

    void noteOwn(const InnerCommand& command, Word field)
    {
        switch (command.verb) {
        case verbOf("hexists"):
            askedForField = true;
            break;
        case verbOf("pttl"):
            askedForLease = true;
            break;
        case verbOf("hset"):
        case verbOf("hincrby"):
            if (command[2] == field && !command[3].empty())
                (command[3].starts_with('-') ? left : entered) = true;
            break;
        case verbOf("del"):
        case verbOf("hdel"):
            removed = true;
            break;
        case verbOf("pexpire"):
            lease = leaseOf(command[2]);
            break;
        default:
            break;
        }
    }

    void noteCompanion(const InnerCommand& command)
    {
        joinedQueue = joinedQueue || command.verb == verbOf("rpush");
        // Before the question for the field, a fair lock's script only drops stale waiters.
        if (command.verb == verbOf("zscore") || command.verb == verbOf("rpush"))
            queued = queued || askedForField;
        else if (command.verb == verbOf("set") && command.key().find(readMarkerWord) != Word::npos)
            setLaterMarker = !command.key().ends_with(":1");
    }
};

bool hasKeyStarting(const ScriptCall& call, QByteArrayView prefix)
{
    return std::ranges::any_of(call.keys, [&](Word key) { return startsWith(key, prefix); });
}

bool isUnlock(const ScriptCall& call)
{
    return std::ranges::any_of(call.keys, isLockChannel) || hasKeyStarting(call, keys::unlockLatchPrefix);
}

/// A client that had no reply sends its unlock again, and the latch answers for the first.
bool isRepeatedUnlock(const ScriptCall& call)
{
    return call.commands.size() == 1 && startsWith(call.commands[0].key(), keys::unlockLatchPrefix);
}

Operation holderOperation(const ScriptCall& call, Word field)
{
    auto operation = call.operation(Operation::Kind::Refused, call.keys[0]);
    setHolder(operation, field);
    for (const auto key : call.keys.subspan(1)) {
        if (startsWith(key, keys::fairQueuePrefix)) {
            operation.type = LockType::Fair;
        } else if (startsWith(key, keys::fencingTokenPrefix)) {
            operation.type = LockType::Fenced;
        } else if (key.ends_with(readMarkerWord)) {
            operation.type = LockType::ReadWrite;
            operation.mode = Mode::Read;
        }
    }
    return operation;
}

/// Newer versions renew many locks in one call.
void decodeRenewals(const ScriptCall& call, const OperationSink& sink)
{
    std::optional<Operation> open;
    const auto close = [&] {
        if (open && (call.isWhole || open->kind == Operation::Kind::Renewed))
            sink(*open);
    };
    for (const auto& command : call.commands) {
        // An old version goes on to renew all the other readers.
        if (command.verb == verbOf("hkeys")) {
            close();
            auto all = call.operation(Operation::Kind::LeaseSet, command.key());
            all.lease = leaseOf(call.arguments[0]);
            return sink(all);
        }
        const bool isReader = command.verb == verbOf("hget");
        if ((isReader || command.verb == verbOf("hexists")) && !ownerIn(command[2]).empty()) {
            close();
            open = call.operation(Operation::Kind::NotRenewed, command.key());
            open->type = isReader ? LockType::ReadWrite : LockType::Reentrant;
            open->mode = isReader ? Mode::Read : Mode::Exclusive;
            setHolder(*open, command[2]);
        } else if (open && command.verb == verbOf("pexpire")) {
            open->kind = Operation::Kind::Renewed;
            open->lease = leaseOf(command[2]);
        }
    }
    close();
}

void decodeHash(const ScriptCall& call, Word field, const OperationSink& sink)
{
    const HashChanges changes(call, field);
    auto operation = holderOperation(call, field);
    const bool isReader = operation.mode == Mode::Read;
    if (changes.entered) {
        const bool isAgain = isReader ? changes.setLaterMarker : changes.askedForField;
        operation.kind = isAgain ? Operation::Kind::Reentered : Operation::Kind::Granted;
        // The hash lasts as long as its longest reader.
        operation.lease = isReader || !changes.lease ? leaseOf(call.arguments[0]) : changes.lease;
    } else if (changes.left && changes.removed) {
        operation.kind = Operation::Kind::Released;
        operation.isAnnounced = std::ranges::any_of(call.keys, isLockChannel);
    } else if (!call.isWhole && !changes.askedForLease && !changes.queued) {
        // Whatever the outcome, an owner that unlocks thinks that it holds the lock.
        if (!isUnlock(call))
            return;
        operation.kind = Operation::Kind::Checked;
    } else if (changes.left) {
        operation.kind = Operation::Kind::Recounted;
        operation.lease = isReader ? std::nullopt : changes.lease;
    } else if (isUnlock(call)) {
        operation.kind = Operation::Kind::NotHeld;
    } else if (changes.askedForLease || (operation.type == LockType::Fair && changes.askedForField)) {
        operation.isQueued = changes.queued;
        operation.wasQueued = changes.queued && !changes.joinedQueue && call.isWhole;
    } else {
        return decodeRenewals(call, sink);
    }
    sink(operation);
}

/// The lease, the time, the owner and the values; or, to unlock, the owner first and the values last.
bool isGroupLock(const ScriptCall& call, size_t ownerAt)
{
    if (ownerAt == 0)
        return hasKeyStarting(call, keys::unlockLatchPrefix);
    return ownerAt == 2 && call.keys.size() == 1 && call.arguments.size() > 3
        && call.commands[0].is(verbOf("exists"), call.keys[0]);
}

/// Each value has three fields: itself, with its owner; `VALUE:OWNER:lock_count`; and `VALUE:OWNER:expire_time`.
void decodeGroup(const ScriptCall& call, size_t ownerAt, const OperationSink& sink)
{
    constexpr size_t argumentsBeforeValues = 6;
    auto operation = call.operation(Operation::Kind::Refused, call.keys[0]);
    operation.type = LockType::Group;
    operation.owner = ownerIn(call.arguments[ownerAt]);
    operation.lease = leaseOf(call.arguments[ownerAt == 0 ? 2 : 0]);
    bool hasChanged = false;
    const auto pass = [&](Operation::Kind kind, Word field) {
        operation.kind = kind;
        operation.part = field.substr(0, field.find(':'));
        sink(operation);
        hasChanged = operation.isAtomic = true;
    };

    const bool takes = std::ranges::any_of(call.commands, [](auto& one) { return one[2].ends_with(groupCountSuffix); });
    Word blocking;
    for (const auto& command : call.commands) {
        const auto field = command[2];
        if (command.verb == verbOf("hincrby"))
            pass(command[3].starts_with('-') ? Operation::Kind::Recounted : Operation::Kind::Granted, field);
        else if (command.verb == verbOf("hdel") && field.ends_with(groupCountSuffix))
            pass(Operation::Kind::Released, field);
        else if (command.verb == verbOf("hset") && field.ends_with(groupDeadlineSuffix) && !takes)
            pass(Operation::Kind::Renewed, field);
        else if (command.verb == verbOf("hget") && field.ends_with(groupDeadlineSuffix))
            blocking = field;
    }
    if (hasChanged || !call.isWhole)
        return;
    if (ownerAt != 0 && !blocking.empty())
        return pass(Operation::Kind::Refused, blocking);
    for (size_t value = argumentsBeforeValues; ownerAt == 0 && value < call.arguments.size(); ++value)
        pass(Operation::Kind::NotHeld, call.arguments[value]);
}

/// A permit's id stands for its holder. Who is refused one has no name.
void decodePermits(const ScriptCall& call, const OperationSink& sink)
{
    const auto has = [&](quint64 verb) { return std::ranges::count(call.commands, verb, &InnerCommand::verb) > 0; };
    auto operation = call.operation(Operation::Kind::Refused, call.keys[0]);
    operation.type = LockType::Permits;
    operation.mode = Mode::Read;
    const bool takes = has(verbOf("decrby"));
    const bool releases = !has(verbOf("zrangebyscore"));
    const bool wasHeld = has(verbOf("incrby"));
    if (!takes && has(verbOf("zrange")))
        return sink(operation);
    for (const auto& command : call.commands) {
        if (command.verb == verbOf("zadd")) {
            operation.kind = takes ? Operation::Kind::Granted : Operation::Kind::Renewed;
            operation.owner = command[3];
            const auto deadline = leaseOf(command[2]);
            operation.lease = deadline ? std::optional(std::max<Duration>(*deadline - operation.at, 0s)) : std::nullopt;
            sink(operation);
        } else if (command.verb == verbOf("zrem") && releases && (wasHeld || call.isWhole)) {
            operation.kind = wasHeld ? Operation::Kind::ReleasedIfHeld : Operation::Kind::NotHeld;
            for (size_t id = 2; id < command.words.size(); ++id) {
                operation.owner = command[id];
                sink(operation);
            }
        }
    }
}

bool decodeOwnerless(const ScriptCall& call, const OperationSink& sink)
{
    if (hasKeyStarting(call, keys::semaphoreChannelPrefix)) {
        if (std::ranges::any_of(call.keys.subspan(1), [](Word key) { return key.ends_with(":timeout"); }))
            decodePermits(call, sink);
        return true;
    }
    if (!std::ranges::any_of(call.keys, isLockChannel))
        return false;
    if (std::ranges::any_of(call.commands, [&](auto& one) { return one.is(verbOf("del"), call.keys[0]); }))
        sink(call.operation(Operation::Kind::Deleted, call.keys[0]));
    return true;
}

} // namespace

bool decodeRedisson(const ScriptCall& call, const OperationSink& sink)
{
    const auto field = std::ranges::find_if(call.arguments, [](Word one) { return !ownerIn(one).empty(); });
    if (field == call.arguments.end())
        return decodeOwnerless(call, sink);
    if (isRepeatedUnlock(call))
        return true;
    if (startsWith(call.keys[0], keys::fairQueuePrefix)) {
        // A NameMapper may have left the queue's name out, so the owner alone says which wait has ended.
        auto operation = call.operation(Operation::Kind::LeftQueue, {});
        operation.owner = ownerIn(*field);
        sink(operation);
        return true;
    }
    // Other scripts have such arguments too: Spring Integration's locks are strings, and a job may have such an id.
    const auto& first = call.commands[0];
    const bool startsAsALock = first.verb == verbOf("exists") || first.verb == verbOf("hexists")
                            || first.verb == verbOf("hget") || startsWith(first.key(), keys::fairQueuePrefix)
                            || startsWith(first.key(), keys::unlockLatchPrefix);
    const size_t ownerAt = field - call.arguments.begin();
    if (!startsAsALock)
        return false;
    if (isGroupLock(call, ownerAt))
        decodeGroup(call, ownerAt, sink);
    else
        decodeHash(call, *field, sink);
    return true;
}

} // namespace lockscope::trace
