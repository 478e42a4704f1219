#pragma once

#include "lockscope/load/scenario/Scenario.h"

namespace lockscope::load::engine {

/// One of a run's names, by its place among them.
using Slot = int;

/// Numbers every name that a run can use, without storing any. Groups whose pools overlap share those slots.
class KeySpace {
public:
    KeySpace(const Scenario& scenario, const QByteArray& prefix);

    [[nodiscard]] static bool endsInNumber(const QString& key);

    [[nodiscard]] int size() const { return m_size; }
    /// The group's other names follow it.
    [[nodiscard]] Slot firstOf(size_t group) const { return m_firstOfGroup[group]; }
    [[nodiscard]] QByteArray nameOf(Slot slot) const;
    [[nodiscard]] std::optional<Slot> slotOf(const QByteArray& name) const;

private:
    /// Names that differ only in the number at their end.
    struct Range {
        QByteArray stem;
        /// Negative for a lone name that ends in none.
        qint64 from;
        qint64 count = 1;
        Slot slot = 0;
    };

    [[nodiscard]] static Range rangeAt(const QByteArray& name);
    [[nodiscard]] std::optional<Slot> slotOf(const Range& start) const;

    std::vector<Range> m_ranges;
    std::vector<Slot> m_firstOfGroup;
    int m_size = 0;
};

} // namespace lockscope::load::engine
