#pragma once

#include <QList>

namespace lockscope::inspect {

/// Appends, and keeps the last `count`. It leaves no spare capacity, which counts with 100,000 locks.
template <typename T>
void appendKeeping(QList<T>& list, T entry, qsizetype count)
{
    const auto kept = std::min(list.size(), count - 1);
    QList<T> next;
    next.reserve(kept + 1);
    std::copy(list.cend() - kept, list.cend(), std::back_inserter(next));
    next << std::move(entry);
    list = std::move(next);
}

} // namespace lockscope::inspect
