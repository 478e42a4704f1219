#pragma once

#include "ui/locks/LockQuery.h"

#include <QWidget>

class QButtonGroup;
class QLineEdit;

namespace lockscope::ui {

class LockModel;

/// The search box, and a chip with a count for each filter.
class FilterBar : public QWidget {
    Q_OBJECT

public:
    FilterBar();

    [[nodiscard]] QString search() const;
    [[nodiscard]] LockFilter filter() const;
    /// Shows all locks that match this.
    void reset(const QString& search = {});
    void focusSearch();
    void showCounts(const LockModel& model, bool areKnown);

Q_SIGNALS:
    void changed();
    void lookUpRequested();

private:
    QLineEdit* m_search;
    QButtonGroup* m_chips;
};

} // namespace lockscope::ui
