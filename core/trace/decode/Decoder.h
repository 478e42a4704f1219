#pragma once

#include "lockscope/inspect/formats/RuleTable.h"
#include "lockscope/trace/decode/ScriptCall.h"

namespace lockscope::trace {

/// Turns the MONITOR lines of one node into lock operations. It keeps nothing but the script that is running.
class Decoder {
public:
    Decoder(inspect::RuleTable rules, OperationSink sink);

    /// A script's operations are passed on with the next line that is not of it.
    void add(const MonitorLine& line);
    /// No more lines of the script will come. Unless it `isWhole`, some may be missing.
    void endScript(bool isWhole);

private:
    void beginScript(const MonitorLine& line);
    void keep(std::span<const Word> words);
    void decodeScript(const ScriptCall& call) const;
    /// A command whose meaning is the same inside a script and outside.
    void decodePlain(const InnerCommand& command, Operation operation) const;
    void decodeSubscription(const InnerCommand& command, Operation operation) const;
    void decodeStringTake(const InnerCommand& command, Operation operation) const;
    [[nodiscard]] bool decodeStringScript(const ScriptCall& call) const;
    void passIfStringLock(Operation operation, bool mayExpire) const;

    inspect::RuleTable m_rules;
    OperationSink m_sink;

    std::optional<Operation> m_origin;
    size_t m_keyCount = 0;
    bool m_isTooLong = false;
    /// The connection, the keys, the arguments and each command's words, where each is, and where each line ends.
    std::string m_text;
    std::vector<std::pair<size_t, size_t>> m_places;
    std::vector<size_t> m_lineEnds;
    std::vector<Word> m_words;
    std::vector<InnerCommand> m_commands;
};

} // namespace lockscope::trace
