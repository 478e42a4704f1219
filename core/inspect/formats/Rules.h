#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/inspect/model/LockState.h"

#include <QRegularExpression>

namespace lockscope::inspect {

/// A Redis glob that rejects most names cheaply, since it is tried on every key of a server.
class NamePattern {
public:
    explicit NamePattern(QByteArray glob);

    [[nodiscard]] bool matches(QByteArrayView name) const;
    [[nodiscard]] const QByteArray& glob() const { return m_glob; }

private:
    QByteArray m_glob;
    /// Its first run of plain bytes, which every match contains.
    QByteArray m_literal;
    bool m_startsWithLiteral = false;
    /// Plain bytes that every match ends in. It may be empty.
    QByteArray m_ending;
};

/// Among a rule's words, this stands for `joblock`, `mylocks`, `filemutex` and the like, but not for `block` or
/// `padlock`.
inline constexpr const char* anyLockCompound = "*lock";

/// Whether one of the words is in the name, in any letter case. Words end at what is no letter, and at camelCase.
[[nodiscard]] bool hasWord(QByteArrayView name, const QByteArrayList& words);

/// A key fits if it meets every condition that is given.
struct Rule {
    QList<NamePattern> names;
    QByteArrayList words;
    LockType type = LockType::String;
    std::optional<QRegularExpression> value;
    bool needsExpiry = false;

    /// What fits is no lock. With no `value`, that goes for every type.
    bool ignores = false;
    bool isGuess = false;
    /// It says only that locks of these names are held for long on purpose, and makes no key a lock.
    bool isHeldLong = false;
    /// Left out, a later rule may still tell.
    std::shared_ptr<const Library> library;

    /// Where it is in the user's file, from 1. Both are 0 for a built-in rule.
    qsizetype firstLine = 0;
    qsizetype lastLine = 0;
};

struct Rules {
    /// In the order in which they are tried.
    QList<Rule> list;
    QList<std::shared_ptr<const Library>> libraries;
    /// Those of all the rules that find locks.
    QList<NamePattern> wantedNames;
    QByteArrayList wantedWords;
    QList<NamePattern> heldLongNames;

    void add(const Rule& rule);
    /// A quick first test: false if no rule asks for a key of this name.
    [[nodiscard]] bool mayAskFor(QByteArrayView name) const;
    /// In any letter case. The error lists the names.
    [[nodiscard]] Result<std::shared_ptr<const Library>> libraryNamed(const QString& name) const;
};

} // namespace lockscope::inspect
