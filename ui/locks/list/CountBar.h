#pragma once

#include "ui/locks/list/LockQuery.h"
#include "ui/widgets/Badge.h"

#include <QWidget>

class QActionGroup;
class QButtonGroup;

namespace lockscope::ui {

/// A tile for each verdict, which counts its locks and shows only those when it is chosen.
class CountBar : public QWidget {
    Q_OBJECT

public:
    CountBar();

    [[nodiscard]] LockFilter filter() const;
    void showAll();
    void showStranded();
    /// With null, the counts are not known.
    void showCounts(const LockListing* listing);
    /// The same choice, for a menu.
    [[nodiscard]] QList<QAction*> choices() const;

Q_SIGNALS:
    void changed();

private:
    void addTile(const QString& name, const LockFilter& filter, const Mark& mark, const QString& help = {});

    QList<LockFilter> m_filters;
    QButtonGroup* m_tiles;
    QActionGroup* m_choices;
};

} // namespace lockscope::ui
