#pragma once

#include "lockscope/inspect/model/Glob.h"
#include "lockscope/inspect/model/LockState.h"

namespace lockscope::inspect {

/// What was typed into a search box or given to `--owner`, understood once: part of a name, a name pattern such as
/// `order:*`, an owner, a client id or its start, a nickname, or a pasted Redisson exception. Letter case is ignored,
/// but for a pattern. A whole `UUID:THREAD` matches that thread alone, and an exception all threads of its client.
class Search {
public:
    /// Matches everything.
    Search() = default;
    explicit Search(const QString& text, const ClientNames& clientNames = {});

    [[nodiscard]] bool isEmpty() const { return m_text.isEmpty(); }
    /// Trimmed.
    [[nodiscard]] const QString& text() const { return m_text; }
    [[nodiscard]] bool isException() const { return m_isException; }
    /// The clients that the exception names, or whose nicknames match.
    [[nodiscard]] const QByteArrayList& clients() const { return m_clients; }

    /// By its name, a holder or a queued waiter.
    [[nodiscard]] bool matches(const LockState& lock) const;
    [[nodiscard]] bool matchesName(const QByteArray& name) const;
    [[nodiscard]] bool matchesOwner(const QByteArray& owner) const;

private:
    [[nodiscard]] bool isIn(const QByteArray& bytes) const;

    QString m_text;
    /// The text in UTF-8, and the same in lower case.
    QByteArray m_bytes;
    QByteArray m_lowerBytes;
    QByteArray m_glob;
    QByteArrayList m_clients;
    bool m_isException = false;
    bool m_isWholeOwner = false;
    bool m_isPlainAscii = false;
};

/// The start of the client's id, and the thread: how a table shows an owner, so a search takes it too.
[[nodiscard]] QByteArray abridgedOwner(const QByteArray& owner);

/// Which entries of the history or of the audit log to read. They come newest first.
struct StoreQuery {
    /// Over names and owners.
    Search search;
    /// One lock, by its exact name.
    std::optional<QByteArray> name;
    /// Server::label(). Empty for all servers.
    QString server;
    /// Epoch milliseconds.
    std::optional<qint64> sinceMs;
    std::optional<qint64> untilMs;
    /// Of the history: the names of the events that are wanted. Empty for all.
    QStringList events;
    /// For the next page: the last id of this one.
    std::optional<qint64> beforeId;
    int limit = 500;
};

} // namespace lockscope::inspect
