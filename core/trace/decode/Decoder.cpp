#include "lockscope/trace/decode/Decoder.h"

#include "lockscope/locks/Keys.h"

namespace lockscope::trace {

namespace {

/// No lock script comes near either.
constexpr size_t mostScriptBytes = 16 << 20;
constexpr size_t mostScriptWords = 1'000'000;

Operation originOf(const MonitorLine& line)
{
    return {.database = line.database, .at = line.at, .connection = line.source};
}

} // namespace

Decoder::Decoder(inspect::RuleTable rules, OperationSink sink)
    : m_rules(std::move(rules))
    , m_sink(std::move(sink))
{
}

void Decoder::add(const MonitorLine& line)
{
    if (line.isInScript()) {
        if (m_origin)
            keep(line.words);
        return;
    }
    endScript(true);
    const InnerCommand command{.verb = verbOf(line.words[0]), .words = line.words};
    auto operation = originOf(line);
    switch (command.verb) {
    case verbOf("eval"):
    case verbOf("evalsha"):
    case verbOf("fcall"):
        return beginScript(line);
    case verbOf("subscribe"):
    case verbOf("ssubscribe"):
        operation.kind = Operation::Kind::Subscribed;
        return decodeSubscription(command, operation);
    case verbOf("unsubscribe"):
    case verbOf("sunsubscribe"):
        operation.kind = Operation::Kind::Unsubscribed;
        return decodeSubscription(command, operation);
    case verbOf("hexists"):
        operation.kind = Operation::Kind::Checked;
        operation.lock = command.key();
        setHolder(operation, command[2]);
        return operation.owner.empty() ? void() : m_sink(operation);
    case verbOf("client"):
    case verbOf("hello"):
        operation.kind = Operation::Kind::Named;
        operation.owner = line.words.back();
        return line.words.size() > 2 && verbOf(line.words.end()[-2]) == verbOf("setname") ? m_sink(operation) : void();
    default:
        return decodePlain(command, operation);
    }
}

void Decoder::beginScript(const MonitorLine& line)
{
    constexpr size_t beforeKeys = 3;
    const size_t keyCount = line.words.size() > beforeKeys ? numberOf(line.words[2]).value_or(0) : 0;
    if (keyCount == 0 || keyCount > line.words.size() - beforeKeys)
        return;
    m_origin = originOf(line);
    m_keyCount = keyCount;
    m_isTooLong = false;
    m_text = line.source;
    m_places.assign(1, {0, m_text.size()});
    m_lineEnds.clear();
    keep(std::span(line.words).subspan(beforeKeys));
}

void Decoder::keep(std::span<const Word> words)
{
    m_isTooLong = m_isTooLong || m_text.size() > mostScriptBytes || m_places.size() > mostScriptWords;
    if (m_isTooLong)
        return;
    const auto* first = words.front().data();
    for (const auto word : words)
        m_places.emplace_back(m_text.size() + (word.data() - first), word.size());
    m_text.append(first, words.back().data() + words.back().size() - first);
    m_lineEnds.push_back(m_places.size());
}

void Decoder::endScript(bool isWhole)
{
    const auto origin = std::exchange(m_origin, std::nullopt);
    // With no commands, the server had forgotten the script, and the call will come again.
    if (!origin || m_lineEnds.size() < 2)
        return;
    m_words.clear();
    for (const auto& [start, size] : m_places)
        m_words.emplace_back(m_text.data() + start, size);
    const std::span<const Word> words(m_words);
    m_commands.clear();
    for (size_t line = 1; line < m_lineEnds.size(); ++line) {
        const auto command = words.subspan(m_lineEnds[line - 1], m_lineEnds[line] - m_lineEnds[line - 1]);
        m_commands.push_back({.verb = verbOf(command[0]), .words = command});
    }
    ScriptCall call{.origin = *origin,
                    .keys = words.subspan(1, m_keyCount),
                    .arguments = words.first(m_lineEnds[0]).subspan(1 + m_keyCount),
                    .commands = m_commands,
                    .isWhole = isWhole && !m_isTooLong};
    call.origin.connection = words[0];
    decodeScript(call);
}

void Decoder::decodeScript(const ScriptCall& call) const
{
    if (decodeOwnLibrary(call, m_sink) || decodeRedisson(call, m_sink) || decodeStringScript(call))
        return;
    for (const auto& command : call.commands)
        decodePlain(command, call.origin);
}

void Decoder::decodePlain(const InnerCommand& command, Operation operation) const
{
    operation.lock = command.key();
    switch (command.verb) {
    case verbOf("del"):
    case verbOf("unlink"):
        operation.kind = Operation::Kind::Deleted;
        for (const auto key : command.words.subspan(1)) {
            operation.lock = key;
            if (!startsWith(key, keys::unlockLatchPrefix))
                m_sink(operation);
        }
        return;
    case verbOf("hdel"):
        operation.kind = Operation::Kind::Deleted;
        for (const auto field : command.words) {
            setHolder(operation, field);
            if (!operation.owner.empty())
                m_sink(operation);
        }
        return;
    case verbOf("expire"):
    case verbOf("pexpire"):
    case verbOf("persist"):
        operation.kind = Operation::Kind::LeaseSet;
        operation.lease = leaseOf(command[2], command.verb == verbOf("expire") ? 1000ms : 1ms);
        return m_sink(operation);
    case verbOf("set"):
    case verbOf("setnx"):
        return decodeStringTake(command, operation);
    default:
        return;
    }
}

void Decoder::decodeSubscription(const InnerCommand& command, Operation operation) const
{
    for (const auto channel : command.words.subspan(1)) {
        if (!isLockChannel(channel))
            continue;
        operation.lock = channel.substr(channel.find(':') + 1);
        constexpr size_t clientLength = 36;
        const auto thread = operation.lock.rfind(':');
        const bool mayHaveOwner = thread != Word::npos && thread > clientLength && !operation.lock.ends_with('}');
        operation.owner = mayHaveOwner ? ownerIn(operation.lock.substr(thread - clientLength)) : Word();
        m_sink(operation);
    }
}

void Decoder::decodeStringTake(const InnerCommand& command, Operation operation) const
{
    bool isExclusive = command.verb == verbOf("setnx");
    for (size_t option = 3; option < command.words.size(); ++option) {
        const auto name = verbOf(command[option]);
        isExclusive = isExclusive || name == verbOf("nx");
        if (name == verbOf("px") || name == verbOf("ex"))
            operation.lease = leaseOf(command[option + 1], name == verbOf("ex") ? 1000ms : 1ms);
    }
    operation.kind = Operation::Kind::Tried;
    operation.owner = command[2];
    // After SETNX, the expiry comes in a command of its own.
    if (isExclusive)
        passIfStringLock(operation, operation.lease || command.verb == verbOf("setnx"));
}

void Decoder::passIfStringLock(Operation operation, bool mayExpire) const
{
    const auto name = bytesOf(operation.lock);
    if (!m_rules.isWorthReading(name))
        return;
    const auto match = m_rules.match(name, inspect::LockType::String, {bytesOf(operation.owner)}, mayExpire);
    if (!match)
        return;
    const auto process = wordOf(match->processes.value(0));
    operation.type = inspect::LockType::String;
    operation.process = process;
    operation.isGuess = match->isGuess;
    m_sink(operation);
}

/// Those that compare the value with a token first: to release, to renew, or to take a lock that they found free.
bool Decoder::decodeStringScript(const ScriptCall& call) const
{
    const auto lock = call.keys[0];
    if (call.arguments.empty() || !call.commands[0].is(verbOf("get"), lock))
        return false;
    auto operation = call.operation(Operation::Kind::Checked, lock);
    operation.owner = call.arguments[0];
    for (const auto& command : call.commands) {
        if (command.is(verbOf("del"), lock) || command.is(verbOf("unlink"), lock)) {
            operation.kind = Operation::Kind::Released;
        } else if (command.is(verbOf("pexpire"), lock) || command.is(verbOf("expire"), lock)) {
            operation.kind = Operation::Kind::Renewed;
            operation.lease = leaseOf(command[2], command.verb == verbOf("expire") ? 1000ms : 1ms);
        } else if (command.is(verbOf("set"), lock)) {
            std::vector<Word> words(command.words.begin(), command.words.end());
            words.emplace_back("NX");
            decodeStringTake({.verb = command.verb, .words = words}, operation);
            return true;
        }
    }
    if (call.isWhole || operation.kind != Operation::Kind::Checked)
        passIfStringLock(operation, true);
    return true;
}

} // namespace lockscope::trace
