#pragma once

#include "lockscope/inspect/reading/Channels.h"

namespace lockscope::inspect {

/// Finds the locks that have waiters from their channels, with no scan.
class ContendedLocks {
public:
    /// Whether a name with waiters has to be read to show them.
    using NeedsSample = std::function<bool(const QByteArray& name)>;

    /// The channels and the status must outlive it.
    ContendedLocks(Channels& channels, Status& status, NeedsSample needsSample);

    /// Lists the channels, if that is due. With `onlyName` it refreshes that lock's waiters and discovers nothing.
    [[nodiscard]] Task<Result<>> poll(std::optional<QByteArray> onlyName);
    /// Names that have waiters and have not been read since they got them.
    [[nodiscard]] QByteArrayList takeUnread(qsizetype most);
    [[nodiscard]] qsizetype unreadCount() const { return m_unread.size(); }
    /// As of the last poll.
    [[nodiscard]] const QSet<QByteArray>& names() const { return m_names; }

    /// Records whether the ACL forbids reading that name.
    void setForbidden(const QByteArray& name, bool isForbidden);
    [[nodiscard]] qsizetype forbiddenCount() const { return m_forbidden.size(); }

private:
    Channels& m_channels;
    Status& m_status;
    NeedsSample m_needsSample;
    QSet<QByteArray> m_names;
    QSet<QByteArray> m_unread;
    QSet<QByteArray> m_forbidden;
    TimePoint m_pollDue;
    TimePoint m_retryDue;
};

} // namespace lockscope::inspect
