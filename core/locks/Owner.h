#pragma once

#include <QtGlobal>

namespace lockscope {

/// Who holds a lock: what a thread is to Redisson. Give each coroutine that contends its own.
/// An owner may re-enter its locks, and only it can unlock them. It works with any client.
class Owner {
public:
    /// An owner unlike any other in this process.
    Owner();

    [[nodiscard]] qint64 id() const { return m_id; }
    bool operator==(const Owner&) const = default;

private:
    qint64 m_id;
};

} // namespace lockscope
