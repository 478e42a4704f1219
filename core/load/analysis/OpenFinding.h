#pragma once

#include "lockscope/load/analysis/Track.h"

#include <span>

namespace lockscope::load::engine {

/// A finding that is gathering its timeline. Workers report at different times, so turns may be offered in any order,
/// and again as they go on.
class OpenFinding {
public:
    OpenFinding(Finding what, std::vector<Slot> locks);

    [[nodiscard]] const std::vector<Slot>& locks() const { return m_locks; }

    /// A turn that the finding speaks of. It stays whatever else is offered.
    void pin(const SlotTurn& turn);
    /// Keeps the turns of the holders that are nearest to its moment.
    void offer(const SlotTurn& turn);
    /// Whether nothing that is still to come can add to it, once all events up to `settled` have been offered.
    [[nodiscard]] bool isCompleteAt(Duration settled) const;

    /// With its timeline, cut off at `end`.
    [[nodiscard]] Finding report(Duration end, std::span<const TimelineMark> marks,
                                 const std::function<QString(Slot)>& nameOf) const;

    /// All but its locks and its timeline. What lasts is brought up to date from outside.
    Finding finding;

private:
    [[nodiscard]] bool update(const SlotTurn& turn);
    [[nodiscard]] QList<ContenderId> rivals() const;

    std::vector<Slot> m_locks;
    std::vector<SlotTurn> m_pinned;
    std::vector<SlotTurn> m_others;
};

} // namespace lockscope::load::engine
