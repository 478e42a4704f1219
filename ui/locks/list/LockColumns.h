#pragma once

#include "ui/locks/list/LockQuery.h"
#include "ui/widgets/CellModel.h"

namespace lockscope::ui {

class LockModel;

/// A column uses only some of these.
struct SortKey {
    double number = 0;
    std::string_view text;
    inspect::Rank rank{};

    auto operator<=>(const SortKey&) const = default;
};

/// One column of the window's table of locks.
struct LockTableColumn {
    Heading heading;
    Cell (*cell)(const LockModel& model, const LockRow& row);
    SortKey (*sortKey)(const inspect::TrackedLock& lock);
    /// Null leaves a group's cell empty.
    Cell (*groupCell)(const LockModel& model, const inspect::LockGroup& group) = nullptr;
};

/// In the current language. Any thread may call it.
[[nodiscard]] QList<LockTableColumn> tableColumns();

} // namespace lockscope::ui
