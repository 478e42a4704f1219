#pragma once

#include "lockscope/trace/decode/Operation.h"

#include <span>

namespace lockscope::trace {

/// One command inside a script.
struct InnerCommand {
    quint64 verb = 0;
    std::span<const Word> words;

    /// Empty past the last.
    [[nodiscard]] Word operator[](size_t index) const { return index < words.size() ? words[index] : Word(); }
    [[nodiscard]] Word key() const { return (*this)[1]; }
    [[nodiscard]] bool is(quint64 wanted, Word onKey) const { return verb == wanted && key() == onKey; }
};

/// A call of a script, with the commands that it ran. They tell its outcome, whatever its text.
struct ScriptCall {
    /// Has the call's time, database and connection.
    Operation origin;
    std::span<const Word> keys;
    std::span<const Word> arguments;
    std::span<const InnerCommand> commands;
    /// False if its last commands may be missing. What it did not do then means nothing.
    bool isWhole = true;

    [[nodiscard]] Operation operation(Operation::Kind kind, Word lock) const
    {
        auto made = origin;
        made.kind = kind;
        made.lock = lock;
        return made;
    }
};

/// The `UUID:THREAD` that a field starts with. Empty if there is none.
[[nodiscard]] Word ownerIn(Word field);
/// Sets the owner, and the mode of a writer.
void setHolder(Operation& operation, Word field);
/// From a number of `unit`s. Nothing if it is none, or more than a century.
[[nodiscard]] std::optional<Duration> leaseOf(Word number, Duration unit = 1ms);

[[nodiscard]] inline bool startsWith(Word word, QByteArrayView prefix)
{
    return word.starts_with(Word(prefix.data(), prefix.size()));
}
/// Whether it is the channel of a lock of any kind, which a semaphore is not.
[[nodiscard]] bool isLockChannel(Word word);

/// Each yields false, and passes on nothing, if the call is not of its library.
bool decodeOwnLibrary(const ScriptCall& call, const OperationSink& sink);
bool decodeRedisson(const ScriptCall& call, const OperationSink& sink);

} // namespace lockscope::trace
