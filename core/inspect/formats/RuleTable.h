#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/inspect/model/LockState.h"

namespace lockscope::inspect {

struct Rules;

/// Says which keys are locks of libraries other than Redisson. It never changes, is cheap to copy, and any thread may
/// use it. docs/lock-formats.md describes its files.
class RuleTable {
public:
    struct Match {
        std::shared_ptr<const Library> library;
        bool isGuess = false;
        /// For each value, the part that names the holder's process, or nothing.
        QByteArrayList processes;
    };

    /// `lockscope/lock-rules.toml` in the user's configuration folder.
    [[nodiscard]] static QString userPath();

    /// The built-in rules alone.
    RuleTable() = default;
    /// The rules of a file, which need not exist, and then the built-in ones. An error names the file and the line.
    [[nodiscard]] static Result<RuleTable> load(const QString& path = userPath());
    /// Takes a lock that was shown for what it was shown as, whatever the rules have become since.
    [[nodiscard]] static RuleTable recognising(const LockState& lock);

    /// Whether a scan should read the key. This is asked of every name, and is quick.
    [[nodiscard]] bool isWorthReading(const QByteArray& name) const;
    /// Whether match() could accept the key. If not, its contents need not be read.
    [[nodiscard]] bool mayMatch(const QByteArray& name, LockType type) const;
    /// What the first rule that fits says, given a string's value or all members. Nothing if the key is no lock.
    [[nodiscard]] std::optional<Match> match(const QByteArray& name, LockType type, const QByteArrayList& values,
                                             bool expires) const;

    /// Of any library's lock, Redisson's too.
    [[nodiscard]] bool isHeldOnPurpose(const QByteArray& name) const;

    [[nodiscard]] const Rules& rules() const;

private:
    explicit RuleTable(Rules rules);

    /// Null for the built-in rules.
    std::shared_ptr<const Rules> m_rules;
};

} // namespace lockscope::inspect
