#pragma once

#include "lockscope/load/scenario/Scenario.h"

namespace lockscope::load::engine {

/// Numbers every name that a run can use, without storing any. Groups whose pools overlap share those ids.
class KeySpace {
public:
    KeySpace(const Scenario& scenario, const QByteArray& prefix);

    [[nodiscard]] static bool endsInNumber(const QString& key);

    [[nodiscard]] int size() const { return m_size; }
    /// The group's other names follow it.
    [[nodiscard]] analysis::LockId firstOf(size_t group, size_t depth = 0) const
    {
        return m_firstOfPool[m_firstPoolOfGroup[group] + depth];
    }
    [[nodiscard]] QByteArray nameOf(analysis::LockId lockId) const;
    [[nodiscard]] std::optional<analysis::LockId> idOf(const QByteArray& name) const;

private:
    /// Names that differ only in the number at their end.
    struct NameRange {
        QByteArray stem;
        /// Negative for a lone name that ends in none.
        qint64 from;
        qint64 count = 1;
        analysis::LockId lockId = 0;
    };

    [[nodiscard]] static NameRange rangeAt(const QByteArray& name);
    [[nodiscard]] std::optional<analysis::LockId> idOf(const NameRange& start) const;

    std::vector<NameRange> m_ranges;
    /// A group has a pool for each lock of its flow.
    std::vector<size_t> m_firstPoolOfGroup;
    std::vector<analysis::LockId> m_firstOfPool;
    int m_size = 0;
};

} // namespace lockscope::load::engine
